// Exports and imports of the Library, as one file.

import type { LibraryApi } from '../../../workers/library.ts';
import { messageOf } from '../../core/errors.ts';
import { count } from '../../core/text/units.ts';
import type { Collection } from '../../library/collection.ts';
import { adopted, type Preferences } from '../../library/preferences.ts';
import type { Restored } from '../../platform/browser/backup.ts';
import { download, safeName } from '../../platform/browser/files.ts';
import type { Connection } from '../../platform/browser/rpc.ts';
import type { Session } from '../session/session.ts';
import { connect } from '../session/workers.ts';

function describe({ collections, answers, experiments, known }: Restored): string {
  const added = Object.entries({
    collection: collections.length,
    answer: answers,
    experiment: experiments,
  })
    .filter(([, n]) => n > 0)
    .map(([noun, n]) => count(n, noun));
  return [
    added.length > 0
      ? `Imported ${new Intl.ListFormat('en-GB').format(added)}.`
      : 'There was nothing new to import.',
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

  constructor(private readonly session: Session) {}

  /** With no collection, everything. */
  export(collection?: Collection): Promise<void> {
    return this.#run('Exporting…', async (worker) => {
      const what = collection
        ? { collection: collection.id }
        : { settings: this.session.preferences.saved };
      const name = `${collection ? safeName(collection.name) : `citeloop-${new Date().toISOString().slice(0, 10)}`}.citeloop`;
      download(name, 'application/octet-stream', [await worker.call((api) => api.export(what))]);
      return `Exported ${name}.`;
    });
  }

  /** Resolves to the id of a collection that came in, if one did. */
  async import(files: readonly File[]): Promise<string | undefined> {
    let first: string | undefined;
    await this.#run('Importing…', async (worker) => {
      const lines: string[] = [];
      let failed = false;
      for (const file of files) {
        try {
          const restored = await worker.call((api) => api.import(file));
          first ??= restored.collections[0];
          this.settings = restored.settings ?? this.settings;
          lines.push((files.length > 1 ? `${file.name}: ` : '') + describe(restored));
        } catch (error) {
          failed = true;
          lines.push(messageOf(error));
        }
      }
      void navigator.storage?.persist?.();
      await this.session.library.refresh();
      if (failed) throw new Error(lines.join(' '));
      return lines.join(' ');
    });
    return first;
  }

  takeSettings(): void {
    const { preferences } = this.session;
    preferences.change(adopted(this.settings!, preferences.saved));
    [this.settings, this.message] = [undefined, 'Its settings are now yours.'];
  }

  async #run(
    doing: string,
    work: (worker: Connection<LibraryApi>) => Promise<string>,
  ): Promise<void> {
    if (this.state === 'working') return;
    [this.state, this.message, this.settings] = ['working', doing, undefined];
    const worker = connect.library();
    try {
      [this.message, this.state] = [await work(worker), 'idle'];
    } catch (error) {
      [this.message, this.state] = [messageOf(error), 'failed'];
    } finally {
      worker.end();
    }
  }
}
