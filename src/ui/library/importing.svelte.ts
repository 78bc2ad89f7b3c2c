// The files that are being added to collections, one at a time.

import type { LibraryApi } from '../../../workers/library.ts';
import { typeOf } from '../../core/documents/types.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import { count } from '../../core/text/units.ts';
import type { Added } from '../../platform/browser/collection-store.ts';
import { proxy, type Connection } from '../../platform/browser/rpc.ts';
import { PDF_FOLDER } from '../session/addresses.ts';
import type { Session } from '../session/session.ts';
import { connect } from '../session/workers.ts';

export interface Picked {
  /** Its path within what was picked. */
  name: string;
  file: Blob;
}

export class Entry {
  state: 'waiting' | 'reading' | 'added' | 'skipped' | 'failed' = $state('waiting');
  message: string = $state('Waiting');
  warnings: string[] = $state.raw([]);
  /** It was added with nothing to remark on, and is now in the list of files. */
  routine: boolean = $state(false);
  /** From 0 to 1, if it is known. */
  progress: number | undefined = $state();

  constructor(
    readonly collection: string,
    readonly name: string,
    readonly file: Blob,
  ) {}

  get open(): boolean {
    return this.state === 'waiting' || this.state === 'reading';
  }

  settle(state: Entry['state'], message: string): void {
    if (this.open) [this.state, this.message] = [state, message];
  }
}

function describe(added: Added, name: string): string {
  if (!('twin' in added))
    return `${added.replaced ? 'Replaced, with ' : ''}${count(added.passages, 'passage')}`;
  if (added.twin === name) return 'Already here, and unchanged';
  return `Already here, as ${added.twin}${added.dropped ? '. Its older text was removed' : ''}`;
}

function warnOfLeaving(event: Event): void {
  event.preventDefault();
}

export class Importing {
  entries: Entry[] = $state.raw([]);
  #worker?: Connection<LibraryApi>;
  #working = false;

  constructor(private readonly session: Session) {}

  add(collection: string, picked: readonly Picked[]): void {
    const taken: Record<string, number> = Object.create(null);
    const fresh = picked.map(({ name, file }) => {
      const n = (taken[name] = (taken[name] ?? 0) + 1);
      const entry = new Entry(collection, n > 1 ? `${n}/${name}` : name, file);
      if (!typeOf(name)) entry.settle('skipped', 'Skipped: save it as one of the types above');
      return entry;
    });
    // A batch that has finished makes way for the next.
    this.entries = [...(this.entries.some(({ open }) => open) ? this.entries : []), ...fresh];
    void navigator.storage?.persist?.();
    void this.#work();
  }

  /** Ending the worker rolls back whatever it was storing. */
  cancel(entries: readonly Entry[]): void {
    for (const entry of entries) {
      if (entry.state === 'reading') this.#worker?.end();
      entry.settle('skipped', 'Cancelled');
    }
  }

  dismiss(collection: string): void {
    this.entries = this.entries.filter((entry) => entry.open || entry.collection !== collection);
  }

  async #work(): Promise<void> {
    if (this.#working) return;
    this.#working = true;
    addEventListener('beforeunload', warnOfLeaving);
    for (let entry; (entry = this.entries.find(({ open }) => open));) await this.#read(entry);
    removeEventListener('beforeunload', warnOfLeaving);
    this.#worker?.end();
    this.#working = false;
    await this.session.library.refresh();
  }

  async #read(entry: Entry): Promise<void> {
    const { collection, name, file } = entry;
    entry.settle('reading', 'Reading');
    if (!this.#worker || this.#worker.ended) this.#worker = connect.library();
    const onProgress = (done: number, total: number): void => {
      entry.progress = done / total;
      entry.settle('reading', `Page ${done} of ${total}`);
    };
    try {
      const added = await this.#worker.call<Added>((api) =>
        api.add({ collection, name, file, pdfFolder: PDF_FOLDER }, proxy(onProgress)),
      );
      if ('warnings' in added)
        [entry.warnings, entry.routine] = [
          added.warnings,
          !added.replaced && added.warnings.length === 0,
        ];
      entry.settle('twin' in added ? 'skipped' : 'added', describe(added, name));
    } catch (error) {
      if (error instanceof Problem) return entry.settle('failed', error.message);
      // A reader that failed to load stays failed in its worker.
      this.#worker.end();
      entry.settle(
        'failed',
        `${name} could not be read (${messageOf(error)}). Check the connection, and add it again.`,
      );
    }
  }
}
