// Where each model's files are to be had: in the browser's store, a picked folder, this site, or elsewhere.

import { Problem } from '../../core/errors.ts';
import { queue } from '../../core/waiting.ts';
import { readListing } from '../../models/browser/host.ts';
import type { Origin } from '../../models/browser/origin.ts';
import { bytesFetched } from '../../models/browser/originals.ts';
import type { PickedFolder } from '../../models/browser/picked.ts';
import { holdingOf, type Holding } from '../../models/browser/store.ts';
import { isBuilt, MODELS, publishedMB, type Model, type Variant } from '../../models/catalogue.ts';
import { EMPTY_LISTING, type Listing } from '../../models/listing.ts';
import { MODEL_FOLDER } from './addresses.ts';
import type { PreferenceStore } from './preferences.svelte.ts';

async function byId<M extends Model, T>(
  models: readonly M[],
  find: (model: M) => Promise<T>,
): Promise<Record<string, T>> {
  return Object.fromEntries(
    await Promise.all(models.map(async (model) => [model.id, await find(model)])),
  );
}

export class Supply {
  listing: Listing = $state.raw(EMPTY_LISTING);
  /** Why the host's listing is ignored. */
  problem: string = $state('');
  /** By model id. Null if none of its files is stored. */
  stored: Record<string, Holding | null> = $state.raw({});
  /** By model id, as `bytesFetched` gives it. Absent if nothing of the model is stored. */
  begun: Record<string, number> = $state.raw({});
  /** It lasts for the visit. */
  picked: PickedFolder = $state.raw({ files: {}, sizes: {} });

  /** Looks are taken in turn, so that a slow one cannot overwrite a later one. */
  readonly #inTurn = queue();

  constructor(private readonly preferences: PreferenceStore) {}

  lookAtStore(): Promise<void> {
    return this.#inTurn(async () => {
      const stored = await byId(MODELS, holdingOf);
      const present = MODELS.filter(isBuilt).filter(({ id }) => stored[id]);
      [this.stored, this.begun] = [stored, await byId(present, bytesFetched)];
    });
  }

  async refresh(): Promise<void> {
    const [listing] = await Promise.all([readListing(MODEL_FOLDER), this.lookAtStore()]);
    if (listing instanceof Problem) this.problem = listing.message;
    else if (listing) [this.listing, this.problem] = [listing, ''];
  }

  /** The best of these that takes no download, or else the best that can be had. Undefined if none can. */
  best({ id }: Model, variants: Variant[]): Variant | undefined {
    const { ready, closed } = this.listing;
    return (
      variants.find((variant) => this.stored[id]?.whole.includes(variant)) ??
      variants.find((variant) => this.picked.sizes[id]?.[variant]) ??
      variants.find((variant) => !closed || ready[id]?.[variant])
    );
  }

  /** `build` is true if this site's host has to make the files first. */
  origin(model: Model, variant: Variant): Origin & { build: boolean } {
    const { files, sizes, sums: pickedSums } = this.picked;
    const picked = sizes[model.id]?.[variant];
    if (picked)
      return { folder: null, bytes: picked, picked: files, sums: pickedSums, build: false };

    const { folder = '.', sums, hub, libraries, closed } = this.listing;
    const ready = this.listing.ready[model.id]?.[variant];
    const buildable = this.listing.buildable[model.id]?.[variant];
    const bytes = ready ?? buildable;
    if (bytes) {
      const address = new URL(folder.replace(/\/*$/, '/'), MODEL_FOLDER).href;
      return { folder: address, bytes, sums, build: !ready };
    }
    const mirrors = { hub: this.preferences.saved.hub || hub, libraries };
    return {
      folder: null,
      bytes: 1e6 * publishedMB(model, variant),
      ...mirrors,
      closed,
      build: false,
    };
  }
}
