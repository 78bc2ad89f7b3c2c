// What the places share during a visit. The page makes one Session and hands it down, and so can a test.

import { createContext } from 'svelte';
import { ThisDevice } from './device.svelte.ts';
import { Inventory } from './inventory.svelte.ts';
import { LibraryContents } from './library.svelte.ts';
import { LoadedModels } from './loaded.svelte.ts';
import { PreferenceStore } from './preferences.svelte.ts';
import { Searcher } from './search.svelte.ts';

type PlaceState<State> = new (session: Session) => State;

export class Session {
  readonly preferences = new PreferenceStore();
  readonly device = new ThisDevice();
  readonly library = new LibraryContents(this.preferences);
  readonly inventory = new Inventory(this.preferences, this.device);
  readonly search = new Searcher(this.inventory);
  readonly loaded = new LoadedModels(this);
  readonly #states = new Map<PlaceState<unknown>, unknown>();

  /**
   * A place's own state, made on first use. It outlives the place's components, so a visit to
   * another place loses nothing. It must not use `$derived`, which would end with those components.
   */
  stateOf<State>(Kind: PlaceState<State>): State {
    if (!this.#states.has(Kind)) this.#states.set(Kind, new Kind(this));
    return this.#states.get(Kind) as State;
  }
}

export const [useSession, provideSession] = createContext<Session>();

export function useState<State>(Kind: PlaceState<State>): State {
  return useSession().stateOf(Kind);
}
