// The conversation that is on screen. Its finished turns are kept among the past answers, under its id.

import type { Earlier } from '../../answer/follow-up.ts';
import type { Run } from '../../answer/run.ts';
import type { Hit } from '../../core/ports.ts';
import { answerStore } from '../../platform/browser/answer-store.ts';
import { newId } from '../../platform/browser/library-db.ts';
import { readItem, writeItem } from '../../platform/browser/web-storage.ts';
import { finished, type ShownRun } from '../answer/shown.ts';

/** It lasts for the tab, so the next person at a shared computer starts afresh. */
const OPEN_THREAD = 'citeloop.thread';

export interface Turn extends Pick<Run, 'collection' | 'files'> {
  /** As it was typed. */
  question: string;
  /** What a search finds for it before any model loads. */
  hits: Hit[];
  /** The answer, and perhaps a second under another strategy. None if it failed, or is yet to start. */
  answers: ShownRun[];
  /** Set if the earlier turns are to be left out of it. */
  alone?: boolean;
  /** Set if it was read from the store. */
  restored?: boolean;
}

export class Thread {
  id: string = $state(newId());
  turns: Turn[] = $state.raw([]);

  static leftOpen(): string | null {
    return readItem('sessionStorage', OPEN_THREAD);
  }

  get last(): Turn | undefined {
    return this.turns.at(-1);
  }

  /** Those that were finished. */
  get runs(): Run[] {
    return this.turns.flatMap(({ answers: [first] }) =>
      first?.done && !first.run.stopped ? first.run : [],
    );
  }

  /** What the last turn may follow up. One that was stopped or failed still has its question. */
  get earlier(): Earlier[] {
    return this.turns
      .slice(0, this.last?.alone ? 0 : -1)
      .map(({ question, files, answers: [first] }) =>
        first?.done && !first.run.stopped ? first.run : { question, files, answer: '' },
      );
  }

  add(turn: Turn, inPlaceOfLast: boolean): void {
    this.turns = [...(inPlaceOfLast ? this.turns.slice(0, -1) : this.turns), turn];
    writeItem('sessionStorage', OPEN_THREAD, this.id);
  }

  change(fields: Partial<Turn>): void {
    if (this.last) this.turns = this.turns.with(-1, { ...this.last, ...fields });
  }

  clear(): void {
    [this.id, this.turns] = [newId(), []];
    writeItem('sessionStorage', OPEN_THREAD, null);
  }

  /** Resolves to whether it was found, and `mayShow` still held by then. */
  async open(id: string, mayShow: () => boolean): Promise<boolean> {
    const runs = await answerStore.thread(id).catch((): Run[] => []);
    if (runs.length === 0 || !mayShow()) return false;
    const turns = runs.map((run) => {
      const { question, asked = question, collection, files } = run;
      return {
        question: asked,
        collection,
        files,
        hits: [],
        answers: [finished(run)],
        restored: true,
      };
    });
    // A question that was asked again took the place of the first asking.
    [this.id, this.turns] = [
      id,
      turns.filter(({ question }, i) => question !== turns[i + 1]?.question),
    ];
    writeItem('sessionStorage', OPEN_THREAD, id);
    return true;
  }
}
