// The state of the Ask place.

import type { AskOptions } from '../../answer/ask.ts';
import { needsAttributor, settingsFor, type StrategyName } from '../../answer/registry.ts';
import type { Run } from '../../answer/run.ts';
import { overlay, type Weights } from '../../answer/strategies/self-rag/settings.ts';
import type { Ports } from '../../answer/toolkit/job.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import { checkQuestion } from '../../core/text/question.ts';
import { chosenFor } from '../../library/preferences.ts';
import { answerStore } from '../../platform/browser/answer-store.ts';
import { Explaining } from '../answer/explaining.svelte.ts';
import { finished, type ShownRun } from '../answer/shown.ts';
import { ModelJob, type Work } from '../session/job.svelte.ts';
import type { Session } from '../session/session.ts';
import { Thread } from './thread.svelte.ts';

type Manner = Pick<AskOptions, 'seed' | 'settings'> & { strategy: StrategyName };

export class Asking {
  question: string = $state('');
  /** The files that questions are kept to. None means all. */
  files: string[] = $state.raw([]);
  readonly thread = new Thread();
  /** What the next answer needs beside the usual models. */
  #extras: { attributes?: boolean; reranks?: boolean; collection?: string } = $state.raw({});
  readonly job: ModelJob;

  constructor(private readonly session: Session) {
    const { inventory, loaded, device, library } = session;
    this.job = new ModelJob(session, {
      needs: () => [{ ...this.#extras, ...inventory.forAnswers(this.#extras.attributes) }],
      fallBack: (error) => loaded.writer.fallBack(error),
      afresh: () => void this.submit(),
      edited: () => {
        const [typed, last] = [this.question.trim(), this.thread.last];
        return typed && typed !== last?.question
          ? this.#addTurn(typed, !last?.answers[0]?.done)
          : undefined;
      },
    });
    library.onChoose = (collection) => {
      const { last } = this.thread;
      if (loaded.busy || (last && last.collection?.id === (collection ?? undefined))) return;
      this.startAfresh();
      this.files = [];
    };
    library.onAsk = (question, files, now) => {
      if (loaded.busy) return;
      this.startAfresh();
      [this.question, this.files] = [question, files];
      if (now) void this.submit();
    };
    const leftOpen = Thread.leftOpen();
    if (leftOpen) void this.open(leftOpen);
    if (device.crashes.interrupted === null) return;
    this.question = device.crashes.interrupted;
    this.job.failure = new Problem(
      'device',
      'The page stopped while answering, most likely for lack of memory. Your question is kept.',
    );
  }

  /** Begins another conversation. */
  startAfresh(): void {
    this.job.stop();
    this.job.failure = null;
    this.thread.clear();
  }

  /** Goes back to a conversation, and to the collection that it was about. */
  async open(id: string): Promise<void> {
    const { library, preferences, loaded } = this.session;
    const { turns } = this.thread;
    if (!(await this.thread.open(id, () => !loaded.busy && this.thread.turns === turns))) return;
    this.job.stop();
    const { collection, files = [] } = this.thread.last!;
    await library.ready;
    if (collection && !library.find(collection.id)) return;
    this.files = files;
    if (collection?.id !== library.chosen?.id)
      preferences.change({ collection: collection?.id ?? null });
  }

  /** A question that begins a conversation. */
  start(question: string): void {
    this.startAfresh();
    this.question = question;
    void this.submit();
  }

  /** With nothing in the box, the last question is asked again, perhaps with other settings. */
  async submit(): Promise<void> {
    const { library, preferences, loaded } = this.session;
    if (!library.loaded && preferences.saved.collection) await library.ready;
    if (loaded.busy) return;
    const [{ chosen }, { last }] = [library, this.thread];
    let question: string;
    try {
      question = checkQuestion(this.question || (last?.question ?? ''));
      if (chosen?.passages === 0)
        throw new Problem('input', `${chosen.name} is empty. Add files to it in the Library.`);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.job.failure = error;
      return;
    }
    // One that still waits for a download was never asked.
    const neverAsked = this.job.phase === 'consent' && last?.answers.length === 0;
    void this.job.start(this.#addTurn(question, neverAsked || question === last?.question));
  }

  /** The last question again, with no regard to the turns before it. */
  askAsTyped(): void {
    if (!this.session.loaded.busy)
      void this.job.start(this.#addTurn(this.thread.last!.question, true, true));
  }

  /** The same question and seed under another strategy. */
  compare(strategy: StrategyName): void {
    const [first] = this.thread.last?.answers ?? [];
    if (!first || this.session.loaded.busy) return;
    this.thread.change({ answers: [first] });
    // These two were chosen for the first answer.
    const settings = {
      ...chosenFor(strategy, this.session.preferences.saved),
      critique: undefined,
      strict: undefined,
    };
    void this.job.start(this.#answer(1, { strategy, seed: first.run.seed, settings }));
  }

  /** In place of one of Self-RAG's answers. The weights become the visitor's own. */
  again(run: Run, { alpha, beta, gamma, min_support }: Weights): void {
    const { loaded, preferences } = this.session;
    const column = this.thread.last!.answers.findIndex((answer) => answer.run === run);
    if (column < 0 || loaded.busy) return;
    preferences.change({
      self_rag: overlay(preferences.saved.self_rag, { alpha, beta, gamma, min_support }),
    });
    const strategy = 'self-rag';
    const settings = chosenFor(strategy, preferences.saved);
    void this.job.start(this.#answer(column, { strategy, seed: run.seed, settings }));
  }

  /** Puts the question on screen, and returns the work of answering it. */
  #addTurn(question: string, inPlaceOfLast: boolean, alone = false): Work {
    const {
      library: { chosen },
      preferences: { saved },
      search,
    } = this.session;
    const { thread } = this;
    const collection = chosen && { id: chosen.id, name: chosen.name };
    if (thread.last && thread.last.collection?.id !== collection?.id) thread.clear();
    const files = collection && this.files.length > 0 ? this.files : undefined;
    thread.add({ question, collection, files, hits: [], answers: [], alone }, inPlaceOfLast);
    const { strategy } = saved;
    // The job reports an index that fails to load.
    search
      .retrieverFor(collection?.id)
      .search(question, settingsFor(strategy).k, { files })
      .then(
        ({ hits }) => thread.last?.question === question && thread.change({ hits }),
        () => undefined,
      );
    const seed = Math.floor(Math.random() * 1e6);
    return this.#answer(0, { strategy, seed, settings: chosenFor(strategy, saved) });
  }

  #answer(column: number, manner: Manner): Work {
    const { inventory, search } = this.session;
    const { thread } = this;
    const [{ question, collection, files }, { earlier }] = [thread.last!, thread];
    const explaining = this.session.stateOf(Explaining);
    const show = (answer?: ShownRun): void =>
      thread.change({
        answers: [...thread.last!.answers.slice(0, column), ...(answer ? [answer] : [])],
      });
    explaining.hide();
    this.#extras = {
      attributes: needsAttributor(manner.strategy),
      reranks: manner.settings?.rerank,
      collection: collection?.id,
    };
    return async (loaded, signal) => {
      const writer = inventory.chat;
      const attributor = loaded.attributor && explaining.keeping(loaded.attributor);
      const ports = {
        ...loaded,
        attributor,
        retriever: search.retrieverFor(collection?.id),
      } as Ports;
      const failures: Problem[] = [];
      // The first screen does without this code.
      const { ask } = await import('../../answer/ask.ts');
      try {
        const run = await ask(question, ports, {
          ...manner,
          ...{ earlier, collection, files, signal },
          // A comparison is no turn of the conversation.
          thread: column === 0 ? thread.id : undefined,
          onUpdate: (snapshot) => show({ ...snapshot, done: false }),
          onLateFailure: (problem) => failures.push(problem),
        });
        // What was read of a document before Stop has been checked, and may have taken long.
        const isKept = !run.stopped || (run.reading && run.sentences.length > 0);
        const unsaved = isKept ? await answerStore.save(run).then(() => '', messageOf) : '';
        show({ ...finished(run), writer, unsaved });
        if (!run.stopped && this.question.trim() === question) this.question = '';
      } catch (error) {
        show();
        throw error;
      }
      // The answer stays on show, but the writer needs starting afresh, or replacing.
      if (failures[0]?.kind === 'device') throw new Problem('device', failures[0].message);
    };
  }
}
