// The state of the table of answers that is on show, and the work of filling it.

import { needsAttributor } from '../../answer/registry.ts';
import { readQuestions } from '../../answer/table/questions.ts';
import { fillTable, tableOf } from '../../answer/table/table.ts';
import type { Ports } from '../../answer/toolkit/job.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import { chosenFor } from '../../library/preferences.ts';
import type { WholeTable } from '../../library/tables.ts';
import { leavingWarning } from '../../platform/browser/leaving.ts';
import { newId } from '../../platform/browser/library-db.ts';
import { tableStore } from '../../platform/browser/table-store.ts';
import { ModelJob } from '../session/job.svelte.ts';
import type { Session } from '../session/session.ts';
import { TABLE_ADDRESS } from '../shared/words.ts';

export class Tabling {
  /** The form: a question a line, and the files that are ticked. */
  typed: string = $state('');
  files: string[] = $state.raw([]);
  problem: string = $state('');
  /** The one that was last opened or begun. */
  table: WholeTable | undefined = $state.raw();
  /** The cell that is being answered. */
  current: { document: string; question: string } | undefined = $state.raw();
  readonly job: ModelJob;

  constructor(private readonly session: Session) {
    const { inventory, preferences, loaded } = session;
    this.job = new ModelJob(session, {
      needs: () => [
        {
          ...inventory.forAnswers(needsAttributor(preferences.saved.strategy)),
          reranks: preferences.saved.rerank,
          collection: this.table?.collection.id,
        },
      ],
      fallBack: (error) => loaded.writer.fallBack(error),
    });
  }

  /** One that is being filled stays in hand, and another is only looked at. */
  async open(id: string): Promise<WholeTable> {
    if (this.job.phase !== 'idle' && this.table?.id === id) return this.table;
    const table = await tableStore.whole(id);
    if (!table)
      throw new Problem('input', 'This table is not in this browser. It may have been removed.');
    if (!this.job.active) {
      this.job.stop();
      [this.table, this.job.failure] = [table, null];
    }
    return table;
  }

  /** `over` is the table that the form changes. Its answers are kept wherever they still have a place. */
  async begin(over?: WholeTable): Promise<boolean> {
    const { library, search, loaded } = this.session;
    const collection = over?.collection ?? library.chosen;
    if (!collection || loaded.busy) return false;
    try {
      const documents =
        this.files.length > 0 ? this.files : await search.retrieverFor(collection.id).files!();
      const saved = {
        ...tableOf(readQuestions(this.typed, 'The list'), documents),
        id: over?.id ?? newId(),
        created: over?.created ?? new Date().toISOString(),
        collection: { id: collection.id, name: collection.name },
      };
      await tableStore.save(saved);
      [this.table, this.problem] = [{ ...saved, cells: over?.cells ?? [] }, ''];
    } catch (error) {
      this.problem = messageOf(error);
      return false;
    }
    this.fill();
    location.hash = `${TABLE_ADDRESS}/${this.table.id}`;
    return true;
  }

  fill(table = this.table!): void {
    const { search, preferences, loaded } = this.session;
    if (loaded.busy) return;
    this.table = table;
    void this.job.start(async (models, signal) => {
      const { ask } = await import('../../answer/ask.ts');
      const { id, collection } = table;
      const ports = { ...models, retriever: search.retrieverFor(collection.id) } as Ports;
      const { strategy } = preferences.saved;
      const options = {
        strategy,
        settings: chosenFor(strategy, preferences.saved),
        collection,
        signal,
      };
      const cells = fillTable(this.table!, ports.retriever, (question, files) => {
        this.current = { document: files[0], question };
        return ask(question, ports, { ...options, files });
      });
      const warn = leavingWarning();
      warn(true);
      try {
        for await (const cell of cells) {
          this.table = { ...this.table!, cells: [...this.table!.cells, cell] };
          await tableStore.add(id, cell);
        }
      } finally {
        warn(false);
        this.current = undefined;
      }
    });
  }
}
