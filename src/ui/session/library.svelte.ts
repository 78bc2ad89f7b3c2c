// What the Library holds, kept in step with the database whichever tab or worker changes it.

import { messageOf } from '../../core/errors.ts';
import type { Collection } from '../../library/collection.ts';
import type { SavedTable } from '../../library/tables.ts';
import { answerStore } from '../../platform/browser/answer-store.ts';
import { listCollections } from '../../platform/browser/collection-heads.ts';
import {
  LIBRARY_DB,
  reading,
  type PastAnswer,
  type PastCheck,
  type Store,
} from '../../platform/browser/library-db.ts';
import type { PreferenceStore } from './preferences.svelte.ts';

/** A folder of small files changes the database many times a second. */
const REFRESH_MS = 200;

export class LibraryContents {
  /** Oldest first. */
  collections: Collection[] = $state.raw([]);
  /** These, the checks and the tables are newest first. */
  answers: PastAnswer[] = $state.raw([]);
  checks: PastCheck[] = $state.raw([]);
  tables: SavedTable[] = $state.raw([]);
  /** Why the database cannot be read. */
  problem: string = $state('');
  loaded: boolean = $state(false);
  readonly #channel = new BroadcastChannel(LIBRARY_DB);
  /** Called when the visitor chooses a collection. */
  onChoose?: (id: string | null) => void;
  /** Hands a question about some files to Ask, to be asked `now` or finished first. */
  onAsk?: (question: string, files: string[], now: boolean) => void;
  #due = false;
  readonly ready: Promise<void> = this.refresh();

  constructor(private readonly preferences: PreferenceStore) {
    this.#channel.onmessage = ({ data }: MessageEvent<Store[]>) => {
      if (this.#due || data.includes('settings')) return;
      this.#due = true;
      setTimeout(() => {
        this.#due = false;
        void this.refresh();
      }, REFRESH_MS);
    };
  }

  async refresh(): Promise<void> {
    try {
      const [collections, answers, checks, tables] = await Promise.all([
        listCollections(),
        answerStore.list(),
        reading(['checks'], (tx) => tx.objectStore('checks').getAll()),
        reading(['tables'], (tx) => tx.objectStore('tables').getAll()),
      ]);
      this.tables = tables.sort((a, b) => b.created.localeCompare(a.created));
      this.checks = checks.sort((a, b) => b.checked.localeCompare(a.checked));
      this.collections = collections.sort((a, b) => a.created.localeCompare(b.created));
      [this.answers, this.problem] = [answers, ''];
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.loaded = true;
  }

  find(id?: string | null): Collection | undefined {
    return this.collections.find((collection) => collection.id === id);
  }

  /** Null is the bundled passages. */
  choose(id: string | null): void {
    this.preferences.change({ collection: id });
    this.onChoose?.(id);
  }

  /** What questions are asked of. Undefined for the bundled passages. */
  get chosen(): Collection | undefined {
    return this.find(this.preferences.saved.collection);
  }
}
