// Where each model's files are to be had: in the browser's store, a picked folder, this site, or elsewhere.

import { Problem } from '../../errors.ts';
import type { Origin } from '../../models/browser/fetch.ts';
import { readListing } from '../../models/browser/host.ts';
import type { PickedFolder } from '../../models/browser/picked.ts';
import { wholeVariants } from '../../models/browser/store.ts';
import { MODELS, type Dtype, type Model, type Variant } from '../../models/catalogue.ts';
import { variantsOf } from '../../models/files.ts';
import { EMPTY_LISTING, type Listing } from '../../models/listing.ts';
import { MODEL_FOLDER } from './addresses.ts';
import { choices } from './preferences.svelte.ts';

function usualBytes({ downloadMB }: Model, variant: Variant): number {
  return 1e6 * (typeof downloadMB === 'number' ? downloadMB : downloadMB[variant as Dtype]!);
}

class Supply {
  listing: Listing = $state.raw(EMPTY_LISTING);
  /** Why the host's listing is ignored. */
  problem: string = $state('');
  /** By model id, the variants that are stored whole. Null if none of its files is stored. */
  stored: Record<string, Variant[] | null> = $state.raw({});
  /** It lasts for the visit. */
  picked: PickedFolder = $state.raw({ files: {}, sizes: {} });

  async refresh(): Promise<void> {
    const stored = MODELS.map(async (m) => [m.id, await wholeVariants(m, variantsOf(m))] as const);
    const [listing, whole] = await Promise.all([readListing(MODEL_FOLDER), Promise.all(stored)]);
    this.stored = Object.fromEntries(whole);
    if (listing instanceof Problem) this.problem = listing.message;
    else if (listing) [this.listing, this.problem] = [listing, ''];
  }

  /** The best of these that takes no download, or else the best that can be had. Undefined if none can. */
  best({ id }: Model, variants: Variant[]): Variant | undefined {
    const { ready, closed } = this.listing;
    return (
      variants.find((variant) => this.stored[id]?.includes(variant)) ??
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
    const mirrors = { hub: choices.saved.hub || hub, libraries };
    return { folder: null, bytes: usualBytes(model, variant), ...mirrors, closed, build: false };
  }
}

export const supply = new Supply();
