// The state of the Ask place. It outlives the components, so a visit to Models loses nothing.

import { Problem } from '../../errors.ts';
import type { ChatModel } from '../../models/catalogue.ts';
import type { Hit } from '../../ports.ts';
import { chosenFor } from '../../storage/preferences.ts';
import { ask, type AskOptions } from '../../strategies/ask.ts';
import type { Snapshot } from '../../strategies/recorder.ts';
import type { Run } from '../../strategies/run.ts';
import { overlay, type Weights } from '../../strategies/self-rag/settings.ts';
import { checkQuestion, settingsFor, type StrategyName } from '../../strategies/settings.ts';
import { engine, type Extras } from './engine.svelte.ts';
import { inventory } from './inventory.svelte.ts';
import { Job } from './job.svelte.ts';
import { choices } from './preferences.svelte.ts';
import { explaining } from './explaining.svelte.ts';

export interface Answer extends Snapshot {
  done: boolean;
  /** Null for an endpoint. Absent from an answer that was not written during this visit. */
  writer?: ChatModel | null;
}

class Asking {
  question: string = $state('');
  /** The question as last asked, and what a keyword search finds for it before any model loads. */
  preview: { question: string; hits: Hit[] } | null = $state.raw(null);
  /** The answer, and perhaps a second under another strategy. */
  answers: Answer[] = $state.raw([]);
  #extras: Extras = $state.raw({});
  readonly job = new Job(engine.forAnswers(() => this.#extras));

  submit(): void {
    if (engine.busy) return;
    let question: string;
    try {
      question = checkQuestion(this.question);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.job.failure = error;
      return;
    }
    const { strategy, critique, strict } = choices.saved;
    const seed = Math.floor(Math.random() * 1e6);
    this.answers = [];
    this.preview = { question, hits: [] };
    const settings = {
      ...chosenFor(strategy, choices.saved),
      critique: critique ?? undefined,
      strict,
    };
    this.#answer(0, question, { strategy, seed, settings });
    // The job reports an index that fails to load.
    engine.retriever.search(question, settingsFor(strategy).k).then(
      ({ hits }) => {
        if (this.preview?.question === question) this.preview = { question, hits };
      },
      () => undefined,
    );
  }

  /** The same question and seed under another strategy. */
  compare(strategy: StrategyName): void {
    const first = this.answers[0];
    if (!first || engine.busy) return;
    this.answers = [first];
    this.#answer(1, first.run.question, {
      strategy,
      seed: first.run.seed,
      settings: chosenFor(strategy, choices.saved),
    });
  }

  /** In place of one of Self-RAG's answers. The weights become the visitor's own. */
  again(run: Run, { alpha, beta, gamma, min_support }: Weights): void {
    const column = this.answers.findIndex((answer) => answer.run === run);
    if (column < 0 || engine.busy) return;
    choices.change({
      self_rag: overlay(choices.saved.self_rag, { alpha, beta, gamma, min_support }),
    });
    const [strategy, { question, seed }] = ['self-rag', run] as const;
    this.#answer(column, question, {
      strategy,
      seed,
      settings: chosenFor(strategy, choices.saved),
    });
  }

  #answer(column: number, question: string, options: AskOptions): void {
    const show = (answer?: Answer): void => {
      this.answers = [...this.answers.slice(0, column), ...(answer ? [answer] : [])];
    };
    explaining.hide();
    this.#extras = {
      attributes: options.strategy === 'attribution',
      reranks: options.settings?.rerank,
    };
    void this.job.start(async (loaded, signal) => {
      const writer = inventory.chat;
      const attributor = loaded.attributor && explaining.keeping(loaded.attributor);
      const ports = { ...loaded, attributor };
      try {
        const onUpdate = (snapshot: Snapshot): void => show({ ...snapshot, done: false });
        const run = await ask(question, ports, { ...options, signal, onUpdate });
        show({ run, stage: 'verify', text: '', done: true, writer });
      } catch (error) {
        show();
        throw error;
      }
    });
  }
}

export const asking = new Asking();
