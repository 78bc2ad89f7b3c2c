// What a strategy is handed: the ports, the Run so far, and the steps that most strategies take.

import type {
  Attributor,
  Hit,
  LanguageModel,
  Reranker,
  Retriever,
  Verifier,
} from '../../core/ports.ts';
import { readAnswer, writeAnswer, type CitedSentence } from '../../core/text/answer.ts';
import { declines, makesClaim } from '../../core/verify/claims.ts';
import { checkSentences, type CheckedSentence } from '../../core/verify/verdicts.ts';
import { recordDraft, type Write } from './draft.ts';
import type { Numbered } from './prompts.ts';
import type { BaseRun, Reply, Stage } from './record.ts';
import type { Recorder, Request } from './recorder.ts';
import { NO_ANSWER } from './styles.ts';
import { draftApart, searchForEach, separateSubjects } from './subjects.ts';

export interface Ports {
  retriever: Retriever;
  model: LanguageModel;
  verifier: Verifier;
  /** For a strategy that `needs` it. */
  attributor?: Attributor;
  /** For the `rerank` setting. */
  reranker?: Reranker;
}

interface Terms {
  signal?: AbortSignal;
  /** The `random` trigger's first draw, from 0 to 1, for a caller that deals the draws itself. */
  draw?: number;
  /** Whether chance takes the place of the strategy's trigger. */
  byChance?: boolean;
  /** Whether the Run already holds the usual draft. */
  drafted?: boolean;
  traceInRun?: boolean;
}

export class Job<Trace = unknown> {
  /** The answer so far. */
  answer: CitedSentence[] = [];
  /** Whether the first answer seemed to come from the model's memory. */
  guessed = false;

  constructor(
    readonly recorder: Recorder,
    /** The reranker is present only if the retriever is reranked by it. */
    readonly ports: Ports,
    readonly terms: Terms,
  ) {}

  get question(): string {
    return this.recorder.run.question;
  }

  /** A question that lists several things may get more than `k` passages, so that each has its own. */
  async search(query: string, k: number): Promise<Hit[]> {
    const { recorder, ports } = this;
    const isQuestion = query === this.question;
    const { hits, method, searched, subjects } = await recorder.stage('retrieve', () =>
      isQuestion ? searchForEach(ports.retriever, query, k) : ports.retriever.search(query, k),
    );
    recorder.set({ retrieval: method });
    if (isQuestion) recorder.set({ ...(searched && { searched }), ...(subjects && { subjects }) });
    return hits;
  }

  /** The usual first answer: a search for the question, and one reply from what it finds. */
  async draft(write?: Write): Promise<Reply | null> {
    const { draft, settings } = this.recorder.run;
    if (this.terms.drafted) return draft;
    const hits = await this.search(this.question, settings.k);
    const apart =
      settings.style !== 'full' && hits.length > 0 && separateSubjects(this.recorder.run);
    return apart ? draftApart(this.recorder, apart, hits) : this.draftFrom(hits, write);
  }

  /** Makes these the Run's passages, as far as they fit the model. With none, there is no draft. */
  draftFrom(hits: Hit[], write?: Write): Promise<Reply | null> {
    return recordDraft(this.recorder, this.ports.model, hits, write);
  }

  /** One call of the model, timed as this stage. */
  write(stage: Stage, request: Request): Promise<Reply> {
    return this.recorder.stage(stage, () => this.recorder.write(request));
  }

  /** Adds to the Run the passages that it lacks. One that it has keeps its number. */
  number(hits: readonly Hit[]): Numbered[] {
    const passages = [...this.recorder.run.passages];
    const numbered = hits.map((source) => {
      const known = passages.findIndex(({ id, text }) => id === source.id && text === source.text);
      return { source, number: known < 0 ? passages.push(source) : known + 1 };
    });
    this.recorder.set({ passages });
    return numbered;
  }

  /** A reply's sentences, with their citations of the Run's passages. */
  read(text: string): CitedSentence[] {
    return readAnswer(text, this.recorder.run.passages.length);
  }

  check(sentences: readonly CitedSentence[]): Promise<CheckedSentence[]> {
    const { passages, question } = this.recorder.run;
    return checkSentences(sentences, passages, this.ports.verifier, this.terms.signal, question);
  }

  /** Keeps the strategy's trace in the Run, in place of any earlier one. */
  record(trace: Trace): void {
    this.recorder.set(this.terms.traceInRun ? (trace as object) : { trace });
  }

  /** Makes a reply the answer so far. `reason` is recorded if the reply declines to answer. */
  adopt({ text, finish }: Reply, reason: BaseRun['abstention'] = 'model'): void {
    const answer = (this.answer = this.read(text));
    const abstained =
      answer.some((s) => declines(s.text)) && !answer.some((s) => makesClaim(s.text));
    this.recorder.set({
      answer: writeAnswer(answer),
      truncated: finish === 'length',
      abstained,
      abstention: abstained ? reason : null,
    });
  }

  decline(reason: BaseRun['abstention']): void {
    this.adopt({ text: NO_ANSWER, finish: 'stop' }, reason);
  }
}
