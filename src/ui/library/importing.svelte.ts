// The files that are being added to collections, one at a time.

import type { LibraryApi } from '../../../workers/library.ts';
import { mayHoldNoText, typeOf } from '../../core/documents/types.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import { count } from '../../core/text/units.ts';
import { collectionStore, type Added } from '../../platform/browser/collection-store.ts';
import { leavingWarning } from '../../platform/browser/leaving.ts';
import { proxy, type Connection } from '../../platform/browser/rpc.ts';
import { SITE_FOLDER } from '../session/addresses.ts';
import type { Session } from '../session/session.ts';
import { connect } from '../session/workers.ts';
import { Removals } from './removals.svelte.ts';
import { WorkNote } from './unfinished.ts';

export interface Picked {
  /** Its path within what was picked. */
  name: string;
  /** Without it, the file that the collection has kept under this name is read again. */
  file?: Blob;
  encoding?: string;
  /** Called once its content is in the collection. */
  onStored?(): void;
}

export class Entry {
  /** `asking` waits for the visitor to say what to do about another file of its name. */
  state: 'waiting' | 'reading' | 'asking' | 'added' | 'skipped' | 'failed' = $state('waiting');
  message: string = $state('Waiting');
  warnings: string[] = $state.raw([]);
  /** It was added with nothing to remark on, and is now in the list of files. */
  routine: boolean = $state(false);
  /** From 0 to 1, if it is known. */
  progress: number | undefined = $state();
  name: string = $state('');
  replace = false;

  constructor(
    readonly collection: string,
    readonly picked: Picked,
    name: string,
  ) {
    this.name = name;
  }

  get open(): boolean {
    return this.state === 'waiting' || this.state === 'reading';
  }

  settle(state: Entry['state'], message: string): void {
    if (this.open || this.state === 'asking') [this.state, this.message] = [state, message];
  }
}

function describe(added: Added, name: string): [Entry['state'], string] {
  if (added.outcome === 'name-taken') return ['asking', 'Another file here has this name'];
  if (added.outcome === 'known') {
    if (added.twin === name) return ['skipped', 'Already here, and unchanged'];
    return [
      'skipped',
      `Already here, as ${added.twin}${added.replaced ? '. Its older text was removed' : ''}`,
    ];
  }
  const how =
    added.outcome === 'read-again' ? 'Read again, with ' : added.replaced ? 'Replaced, with ' : '';
  return [
    'added',
    `${how}${count(added.passages, 'passage')}${added.encoding ? `, read as ${added.encoding}` : ''}`,
  ];
}

/** "notes.txt" becomes "notes (2).txt", or the next number that is free. */
function freeName(name: string, taken: ReadonlySet<string>): string {
  for (let n = 2; ; n++) {
    const numbered = name.replace(/(?:\.[a-z]\w*)?$/i, (extension) => ` (${n})${extension}`);
    if (!taken.has(numbered)) return numbered;
  }
}

const warnOfLeaving = leavingWarning();

export class Importing {
  entries: Entry[] = $state.raw([]);
  #worker?: Connection<LibraryApi>;
  #working = false;
  readonly #note = new WorkNote();

  constructor(private readonly session: Session) {}

  add(collection: string, picked: readonly Picked[]): void {
    const taken: Record<string, number> = Object.create(null);
    const fresh = picked.map((one) => {
      const n = (taken[one.name] = (taken[one.name] ?? 0) + 1);
      const entry = new Entry(collection, one, n > 1 ? `${n}/${one.name}` : one.name);
      if (!typeOf(one.name)) entry.settle('skipped', 'Skipped: save it as one of the types above');
      return entry;
    });
    // A batch that has finished makes way for the next. A question stays until it is answered.
    const busy = this.entries.some(({ open }) => open);
    const isAskedAgain = (entry: Entry): boolean =>
      !entry.open && entry.collection === collection && entry.name in taken;
    this.entries = [
      ...this.entries.filter((entry) => (busy || entry.state === 'asking') && !isAskedAgain(entry)),
      ...fresh,
    ];
    void navigator.storage?.persist?.();
    void this.#work();
  }

  replace(entries: readonly Entry[]): void {
    for (const entry of entries) {
      entry.replace = true;
      entry.settle('waiting', 'Waiting');
    }
    void this.#work();
  }

  async keepBoth(entries: readonly Entry[]): Promise<void> {
    for (const entry of entries) {
      const here = await collectionStore.documents(entry.collection).catch(() => []);
      if (entry.state !== 'asking') continue;
      entry.name = freeName(
        entry.name,
        new Set([...here, ...this.entries].map(({ name }) => name)),
      );
      entry.settle('waiting', 'Waiting');
    }
    void this.#work();
  }

  /** Ending the worker rolls back whatever it was storing. */
  cancel(entries: readonly Entry[]): void {
    for (const entry of entries) {
      if (entry.state === 'reading') this.#worker?.end();
      entry.settle('skipped', entry.state === 'asking' ? 'Skipped' : 'Cancelled');
    }
    this.#noteWhatIsLeft();
  }

  dismiss(collection: string): void {
    this.entries = this.entries.filter((entry) => entry.open || entry.collection !== collection);
    this.#noteWhatIsLeft();
  }

  #noteWhatIsLeft(): void {
    const files: Record<string, string[]> = {};
    for (const { collection, name, open, state, picked } of this.entries)
      if ((open || state === 'asking') && picked.file) (files[collection] ??= []).push(name);
    this.#note.write(Object.keys(files).length > 0 ? { files } : null);
  }

  async #work(): Promise<void> {
    this.#noteWhatIsLeft();
    if (this.#working) return;
    this.#working = true;
    warnOfLeaving(true);
    for (let entry; (entry = this.entries.find(({ open }) => open)); this.#noteWhatIsLeft())
      await this.#read(entry);
    warnOfLeaving(false);
    this.#worker?.end();
    this.#working = false;
    await this.session.library.refresh();
  }

  async #read(entry: Entry): Promise<void> {
    const { collection, name, replace, picked } = entry;
    entry.settle('reading', 'Reading');
    if (!this.#worker || this.#worker.ended) this.#worker = connect.library();
    const onProgress = (done: number, total: number, recognising: boolean): void => {
      entry.progress = done / total;
      if (entry.state === 'reading')
        entry.message = recognising
          ? `Recognising text: page ${Math.min(total, done + 1)} of ${total}`
          : `Page ${done} of ${total}`;
    };
    try {
      const adding = {
        collection,
        name,
        replace,
        file: picked.file,
        encoding: picked.encoding,
        site: SITE_FOLDER,
      };
      this.#finish(
        entry,
        await this.#worker.call<Added & { digest: string }>((api) =>
          api.add(adding, proxy(onProgress)),
        ),
      );
    } catch (error) {
      const known = error instanceof Problem;
      const harmless = known && error.kind === 'input' && name.includes('/') && mayHoldNoText(name);
      if (harmless && error.message.startsWith(name))
        return entry.settle('skipped', `Skipped: it${error.message.slice(name.length)}`);
      // A reader that failed to load stays failed in its worker.
      if (!known || error.kind !== 'input') this.#worker.end();
      entry.settle(
        'failed',
        known
          ? error.message
          : `${name} could not be read (${messageOf(error)}). Save it again, or in another format.`,
      );
    }
  }

  #finish(entry: Entry, added: Added & { digest: string }): void {
    const { collection, name } = entry;
    entry.settle(...describe(added, name));
    if (added.outcome === 'name-taken') return;
    entry.picked.onStored?.();
    if (added.outcome !== 'known') entry.warnings = added.warnings;
    entry.routine =
      added.outcome === 'added' &&
      !added.replaced &&
      !added.encoding &&
      added.warnings.length === 0;
    const { replaced, digest } = added;
    if (!replaced) return;
    const undo = (): Promise<unknown> =>
      collectionStore.putDocumentBack(collection, replaced, digest);
    void this.session
      .stateOf(Removals)
      .attempt(() => Promise.resolve({ message: `The earlier ${name} was replaced.`, undo }));
  }
}
