// The state of the Ask place. It outlives the components, so a visit to Models loses nothing.

import type { AskOptions } from '../../answer/ask.ts';
import type { Run } from '../../answer/run.ts';
import { checkQuestion, settingsFor, type StrategyName } from '../../answer/settings.ts';
import { overlay, type Weights } from '../../answer/strategies/self-rag/settings.ts';
import type { Snapshot } from '../../answer/toolkit/recorder.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import type { Hit } from '../../core/ports.ts';
import { chosenFor } from '../../library/preferences.ts';
import type { ChatModel } from '../../models/catalogue.ts';
import { answerStore } from '../../platform/browser/answer-store.ts';
import { interrupted } from './crash.ts';
import { engine, type Extras } from './engine.svelte.ts';
import { explaining } from './explaining.svelte.ts';
import { inventory } from './inventory.svelte.ts';
import { Job } from './job.svelte.ts';
import { library } from './library.svelte.ts';
import { choices } from './preferences.svelte.ts';

export interface Answer extends Snapshot {
  done: boolean;
  /** Null for an endpoint. Absent from an answer that was not written during this visit. */
  writer?: ChatModel | null;
  /** Why it could not be kept among the past answers. */
  unsaved?: string;
}

class Asking {
  question: string = $state(interrupted ?? '');
  /** The question as last asked, and what a keyword search finds for it before any model loads. */
  preview: { question: string; collection: Run['collection']; hits: Hit[] } | null =
    $state.raw(null);
  /** The answer, and perhaps a second under another strategy. */
  answers: Answer[] = $state.raw([]);
  /** Whether a question is read in the light of the last answer. */
  following: boolean = $state(true);
  #before?: Run;
  #extras: Extras = $state.raw({});
  readonly job = new Job(
    engine.forAnswers(() => this.#extras),
    () => void this.submit(),
  );

  constructor() {
    if (interrupted === null) return;
    this.job.failure = new Problem(
      'device',
      'The page stopped while answering, most likely for lack of memory. Your question is kept.',
    );
  }

  /** What the next question may be following up. */
  get earlier(): Run | undefined {
    const [first] = this.answers;
    const sameCollection = first?.run.collection?.id === library.chosen?.id;
    return first?.done && !first.run.stopped && sameCollection && this.following
      ? first.run
      : undefined;
  }

  /** Asks of another collection from now on, or of the bundled passages. */
  turnTo(collection: string | null): void {
    choices.change({ collection });
    if (!engine.busy && this.preview?.collection?.id !== (collection ?? undefined)) {
      this.job.stop();
      [this.answers, this.preview, this.job.failure] = [[], null, null];
    }
  }

  /** A question that follows up nothing. */
  start(question: string): void {
    [this.question, this.answers] = [question, []];
    void this.submit();
  }

  async submit(): Promise<void> {
    if (!library.loaded && choices.saved.collection) await library.ready;
    if (engine.busy) return;
    const { chosen } = library;
    let question: string;
    try {
      question = checkQuestion(this.question);
      if (chosen?.passages === 0)
        throw new Problem('input', `${chosen.name} is empty. Add files to it in the Library.`);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.job.failure = error;
      return;
    }
    const { strategy, critique, strict } = choices.saved;
    const seed = Math.floor(Math.random() * 1e6);
    const collection = chosen && { id: chosen.id, name: chosen.name };
    // The same words again, perhaps with other settings, mean what they meant.
    const again = this.earlier && question === (this.earlier.asked ?? this.earlier.question);
    const earlier = (this.#before = again ? this.#before : this.earlier);
    this.answers = [];
    this.preview = { question, collection, hits: [] };
    const settings = {
      ...chosenFor(strategy, choices.saved),
      critique: critique ?? undefined,
      strict,
    };
    this.#answer(0, question, { strategy, seed, settings, earlier, collection });
    // The job reports an index that fails to load.
    const { hits } = await engine
      .retrieverFor(collection?.id)
      .search(question, settingsFor(strategy).k)
      .catch(() => ({ hits: [] }));
    if (this.preview?.question === question) this.preview = { ...this.preview, hits };
  }

  /** The same question and seed under another strategy. */
  compare(strategy: StrategyName): void {
    const first = this.answers[0];
    if (!first || engine.busy) return;
    this.answers = [first];
    this.#answer(1, first.run.question, {
      strategy,
      seed: first.run.seed,
      collection: first.run.collection,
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
    const [strategy, { question, seed, collection }] = ['self-rag', run] as const;
    this.#answer(column, question, {
      strategy,
      seed,
      collection,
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
      collection: options.collection?.id,
    };
    void this.job.start(async (loaded, signal) => {
      const writer = inventory.chat;
      const attributor = loaded.attributor && explaining.keeping(loaded.attributor);
      const ports = { ...loaded, attributor };
      const failures: Problem[] = [];
      // The first screen does without the strategies' code.
      const { ask } = await import('../../answer/ask.ts');
      try {
        const run = await ask(question, ports, {
          ...options,
          signal,
          onUpdate: (snapshot) => show({ ...snapshot, done: false }),
          onLateFailure: (problem) => failures.push(problem),
        });
        const unsaved = run.stopped ? '' : await answerStore.save(run).then(() => '', messageOf);
        show({ run, stage: 'verify', text: '', done: true, writer, unsaved });
      } catch (error) {
        show();
        throw error;
      }
      // The answer stays on show, but the writer needs starting afresh, or replacing.
      if (failures[0]?.kind === 'device') throw new Problem('device', failures[0].message);
    });
  }
}

export const asking = new Asking();
