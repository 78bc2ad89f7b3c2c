// Exports and imports of the Library, as one file.

import type { LibraryApi } from '../../../workers/library.ts';
import { messageOf } from '../../core/errors.ts';
import { count } from '../../core/text/units.ts';
import { queue } from '../../core/waiting.ts';
import type { Collection } from '../../library/collection.ts';
import { adopted, type Preferences } from '../../library/preferences.ts';
import type { Restored } from '../../platform/browser/backup.ts';
import { download, safeName } from '../../platform/browser/files.ts';
import type { Connection } from '../../platform/browser/rpc.ts';
import type { Session } from '../session/session.ts';
import { connect } from '../session/workers.ts';
import { WorkNote } from './unfinished.ts';

/** "1 collection and 3 answers". Empty if there is nothing. */
function inWords(counts: Record<string, number>): string {
  const parts = Object.entries(counts).flatMap(([noun, n]) => (n > 0 ? count(n, noun) : []));
  return new Intl.ListFormat('en-GB').format(parts);
}

function describe({ collections, answers, tables, checks, experiments, known }: Restored): string {
  const added = inWords({
    collection: collections.length,
    answer: answers,
    table: tables,
    'checked report': checks,
    experiment: experiments,
  });
  return [
    added ? `Imported ${added}.` : 'There was nothing new to import.',
    known > 0 && `${count(known, 'item')} ${known > 1 ? 'were' : 'was'} here already.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export class Transfer {
  state: 'idle' | 'working' | 'failed' = $state('idle');
  message: string = $state('');
  /** Those of the last import, until the visitor takes them. */
  settings: Preferences | undefined = $state.raw();
  readonly #inTurn = queue();
  /** How many transfers are running or waiting. Those that follow on one another share a message. */
  #pending = 0;
  #results: { text: string; failed: boolean }[] = [];
  #backups: File[] = [];
  readonly #note = new WorkNote();

  constructor(private readonly session: Session) {}

  /** With no collection, everything. */
  export(collection?: Collection): Promise<void> {
    return this.#run('Exporting…', async (worker) => {
      const what = collection
        ? { collection: collection.id }
        : { settings: this.session.preferences.saved };
      const name = `${collection ? safeName(collection.name) : `citeloop-${new Date().toISOString().slice(0, 10)}`}.citeloop`;
      const { file, holds } = await worker.call((api) => api.export(what));
      // The page may still show what the browser has cleared.
      await this.session.library.refresh();
      download(name, 'application/octet-stream', [file]);
      if (inWords(holds)) return `Exported ${inWords(holds)} as ${name}.`;
      throw new Error(
        `${name} holds only your settings: there are 0 collections, 0 answers and 0 experiments here. If there were some, the browser has cleared them. Import an earlier export.`,
      );
    });
  }

  /** Resolves to the id of a collection that came in, if one did. */
  async import(files: readonly File[]): Promise<string | undefined> {
    let first: string | undefined;
    this.#noteBackups([...this.#backups, ...files]);
    const imports = files.map((file) =>
      this.#run(`Importing ${file.name}…`, async (worker) => {
        const restored = await worker.call((api) => api.import(file));
        first ??= restored.collections[0];
        this.settings = restored.settings ?? this.settings;
        void navigator.storage?.persist?.();
        await this.session.library.refresh();
        return (
          (this.#pending + this.#results.length > 1 ? `${file.name}: ` : '') + describe(restored)
        );
      }).finally(() => this.#noteBackups(this.#backups.filter((other) => other !== file))),
    );
    await Promise.all(imports);
    return first;
  }

  #noteBackups(files: File[]): void {
    this.#backups = files;
    this.#note.write(files.length > 0 ? { backups: files.map(({ name }) => name) } : null);
  }

  takeSettings(): void {
    const { preferences } = this.session;
    preferences.change(adopted(this.settings!, preferences.saved));
    [this.settings, this.message] = [undefined, 'Its settings are now yours.'];
  }

  #run(doing: string, work: (worker: Connection<LibraryApi>) => Promise<string>): Promise<void> {
    if (this.#pending++ === 0)
      [this.#results, this.settings, this.state] = [[], undefined, 'working'];
    return this.#inTurn(async () => {
      this.message = doing;
      const worker = connect.library();
      try {
        this.#results.push({ text: await work(worker), failed: false });
      } catch (error) {
        this.#results.push({ text: messageOf(error), failed: true });
      } finally {
        worker.end();
      }
      if (--this.#pending > 0) return;
      this.message = this.#results.map(({ text }) => text).join(' ');
      this.state = this.#results.some(({ failed }) => failed) ? 'failed' : 'idle';
    });
  }
}
