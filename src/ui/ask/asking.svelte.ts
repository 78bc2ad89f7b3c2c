// The state of the Ask place.

import type { AskOptions } from '../../answer/ask.ts';
import { needsAttributor, settingsFor, type StrategyName } from '../../answer/registry.ts';
import type { Run } from '../../answer/run.ts';
import { overlay, type Weights } from '../../answer/strategies/self-rag/settings.ts';
import type { Ports } from '../../answer/toolkit/job.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import type { Hit } from '../../core/ports.ts';
import { checkQuestion } from '../../core/text/question.ts';
import { chosenFor } from '../../library/preferences.ts';
import { answerStore } from '../../platform/browser/answer-store.ts';
import { Explaining } from '../answer/explaining.svelte.ts';
import { finished, type ShownRun } from '../answer/shown.ts';
import { ModelJob } from '../session/job.svelte.ts';
import type { Session } from '../session/session.ts';

export class Asking {
  question: string = $state('');
  /** The question as last asked, and what a keyword search finds for it before any model loads. */
  preview: { question: string; collection: Run['collection']; hits: Hit[] } | null =
    $state.raw(null);
  /** The answer, and perhaps a second under another strategy. */
  answers: ShownRun[] = $state.raw([]);
  /** Whether a question is read in the light of the last answer. */
  following: boolean = $state(true);
  #before?: Run;
  /** What the next answer needs beside the usual models. */
  #extras: { attributes?: boolean; reranks?: boolean; collection?: string } = $state.raw({});
  readonly job: ModelJob;

  constructor(private readonly session: Session) {
    const { inventory, loaded, device, library } = session;
    this.job = new ModelJob(session, {
      needs: () => [{ ...this.#extras, ...inventory.forAnswers(this.#extras.attributes) }],
      fallBack: (error) => loaded.writer.fallBack(error),
      afresh: () => void this.submit(),
    });
    library.onChoose = (collection) => {
      if (loaded.busy || this.preview?.collection?.id === (collection ?? undefined)) return;
      this.job.stop();
      [this.answers, this.preview, this.job.failure] = [[], null, null];
    };
    if (device.crashes.interrupted === null) return;
    this.question = device.crashes.interrupted;
    this.job.failure = new Problem(
      'device',
      'The page stopped while answering, most likely for lack of memory. Your question is kept.',
    );
  }

  /** What the next question may be following up. */
  get earlier(): Run | undefined {
    const [first] = this.answers;
    const sameCollection = first?.run.collection?.id === this.session.library.chosen?.id;
    return first?.done && !first.run.stopped && sameCollection && this.following
      ? first.run
      : undefined;
  }

  /** A question that follows up nothing. */
  start(question: string): void {
    [this.question, this.answers] = [question, []];
    void this.submit();
  }

  async submit(): Promise<void> {
    const { library, preferences, loaded, search } = this.session;
    if (!library.loaded && preferences.saved.collection) await library.ready;
    if (loaded.busy) return;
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
    const { strategy } = preferences.saved;
    const seed = Math.floor(Math.random() * 1e6);
    const collection = chosen && { id: chosen.id, name: chosen.name };
    // The same words again, perhaps with other settings, mean what they meant.
    const again = this.earlier && question === (this.earlier.asked ?? this.earlier.question);
    const earlier = (this.#before = again ? this.#before : this.earlier);
    this.answers = [];
    this.preview = { question, collection, hits: [] };
    const settings = chosenFor(strategy, preferences.saved);
    this.#answer(0, question, { strategy, seed, settings, earlier, collection });
    // The job reports an index that fails to load.
    const { hits } = await search
      .retrieverFor(collection?.id)
      .search(question, settingsFor(strategy).k)
      .catch(() => ({ hits: [] }));
    if (this.preview?.question === question) this.preview = { ...this.preview, hits };
  }

  /** The same question and seed under another strategy. */
  compare(strategy: StrategyName): void {
    const first = this.answers[0];
    if (!first || this.session.loaded.busy) return;
    this.answers = [first];
    this.#answer(1, first.run.question, {
      strategy,
      seed: first.run.seed,
      collection: first.run.collection,
      // These two were chosen for the first answer.
      settings: {
        ...chosenFor(strategy, this.session.preferences.saved),
        critique: undefined,
        strict: undefined,
      },
    });
  }

  /** In place of one of Self-RAG's answers. The weights become the visitor's own. */
  again(run: Run, { alpha, beta, gamma, min_support }: Weights): void {
    const { loaded, preferences } = this.session;
    const column = this.answers.findIndex((answer) => answer.run === run);
    if (column < 0 || loaded.busy) return;
    preferences.change({
      self_rag: overlay(preferences.saved.self_rag, { alpha, beta, gamma, min_support }),
    });
    const [strategy, { question, seed, collection }] = ['self-rag', run] as const;
    this.#answer(column, question, {
      strategy,
      seed,
      collection,
      settings: chosenFor(strategy, preferences.saved),
    });
  }

  #answer(
    column: number,
    question: string,
    options: AskOptions & { strategy: StrategyName },
  ): void {
    const { inventory, search } = this.session;
    const explaining = this.session.stateOf(Explaining);
    const show = (answer?: ShownRun): void => {
      this.answers = [...this.answers.slice(0, column), ...(answer ? [answer] : [])];
    };
    explaining.hide();
    this.#extras = {
      attributes: needsAttributor(options.strategy),
      reranks: options.settings?.rerank,
      collection: options.collection?.id,
    };
    void this.job.start(async (loaded, signal) => {
      const writer = inventory.chat;
      const attributor = loaded.attributor && explaining.keeping(loaded.attributor);
      const retriever = search.retrieverFor(options.collection?.id);
      const ports = { ...loaded, attributor, retriever } as Ports;
      const failures: Problem[] = [];
      // The first screen does without this code.
      const { ask } = await import('../../answer/ask.ts');
      try {
        const run = await ask(question, ports, {
          ...options,
          signal,
          onUpdate: (snapshot) => show({ ...snapshot, done: false }),
          onLateFailure: (problem) => failures.push(problem),
        });
        const unsaved = run.stopped ? '' : await answerStore.save(run).then(() => '', messageOf);
        show({ ...finished(run), writer, unsaved });
      } catch (error) {
        show();
        throw error;
      }
      // The answer stays on show, but the writer needs starting afresh, or replacing.
      if (failures[0]?.kind === 'device') throw new Problem('device', failures[0].message);
    });
  }
}
