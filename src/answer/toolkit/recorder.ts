// Keeps a Run up to date while it is made: timings, token counts, and snapshots for a viewer.

import { isProblem, Problem } from '../../core/errors.ts';
import type {
  GenerationRequest,
  Headway,
  LanguageModel,
  Passage,
  Token,
} from '../../core/ports.ts';
import { mixSeed } from '../../core/random.ts';
import { wholeReply } from '../../core/reply.ts';
import { withoutCopiedFootnotes } from '../../core/text/markers.ts';
import { stripReflection } from '../../core/text/reflection.ts';
import type { CheckedSentence } from '../../core/verify/verdicts.ts';
import { servedBy, type BaseRun, type Reply, type Stage } from './record.ts';

export interface Snapshot<Run = BaseRun> {
  /** So far. It is never changed afterwards. */
  run: Run;
  stage: Stage;
  /** What the model has written in this stage. */
  text: string;
  /** The first sentences of the answer so far, where the strategy checks them as they come. */
  checked?: CheckedSentence[];
  /** While attribution is under way. */
  headway?: Headway;
}

export interface Watch<Run = BaseRun> {
  onUpdate?: (snapshot: Snapshot<Run>) => void;
  /** Stops the work. The Run so far is returned, with `stopped` set. */
  signal?: AbortSignal;
  /**
   * The model failed after it had written a draft. The answer so far is kept, with its verdicts and
   * a warning, unless this throws.
   */
  onLateFailure?: (problem: Problem) => void;
}

/** The temperature is the Run's unless it is given. */
export type Request = Omit<GenerationRequest, 'temperature' | 'seed'> & { temperature?: number };

export interface Weighed extends Reply {
  tokens: Token[];
}

export class Recorder {
  #stage: Stage = 'retrieve';
  #text = '';
  #checked: CheckedSentence[] = [];
  /** What the model threw, as against the verifier or the search. */
  #modelFailure?: Problem;
  #meanwhile: Promise<unknown> = Promise.resolve();

  constructor(
    public run: BaseRun,
    private readonly model: LanguageModel,
    private readonly watch: Watch,
  ) {}

  set(fields: Partial<BaseRun>): void {
    this.run = { ...this.run, ...fields };
  }

  /** Found after the draft was written. */
  addPassages(found: BaseRun['passages']): void {
    const { passages, shown = passages.length } = this.run;
    if (found.length > 0) this.set({ passages: [...passages, ...found], shown });
  }

  drop({ id, title }: Passage): void {
    this.set({ dropped: [...this.run.dropped.filter((other) => other.id !== id), { id, title }] });
  }

  warn(warning: string): void {
    this.set({ warnings: [...new Set([...this.run.warnings, warning])] });
  }

  /**
   * For a call that was to improve a draft: turns a full context or a failing model into a warning,
   * and throws anything else. Returns whether the model can be called again.
   */
  giveUp(error: unknown, purpose: string): boolean {
    if (isProblem(error, 'context')) {
      this.warn(`There was no room in the model’s context to ${purpose}.`);
      return true;
    }
    if (!this.#modelFailure || error !== this.#modelFailure) throw error;
    this.watch.onLateFailure?.(this.#modelFailure);
    this.warn(
      `The model failed when asked to ${purpose}, so the answer stands as it was. ${this.#modelFailure.message}`,
    );
    return false;
  }

  /** Runs and times one stage. It throws instead of starting one after Stop. */
  async stage<T>(stage: Stage, work: () => Promise<T>): Promise<T> {
    this.watch.signal?.throwIfAborted();
    this.#stage = stage;
    this.#show('');
    const start = performance.now();
    try {
      return await work();
    } finally {
      const ms = Math.round(performance.now() - start);
      this.set({ timings: [...this.run.timings, { stage, ms }] });
    }
  }

  /** Queues work that goes on while the model writes. A failure ends the queue, and is not reported. */
  meanwhile(work: () => Promise<void>): void {
    this.#meanwhile = this.#meanwhile.then(work);
    void this.caughtUp();
  }

  /** Resolves when no such work is under way. */
  caughtUp(): Promise<unknown> {
    return this.#meanwhile.catch(() => undefined);
  }

  /** One call of the model. The first has the same seed under every strategy, and so the same draft. */
  async write(request: Request, onText?: (soFar: string) => void): Promise<Reply> {
    const { text, finish } = await this.#call(request, (soFar) => {
      this.#show(soFar);
      onText?.(soFar);
    });
    return { text, finish };
  }

  writeWeighed(request: Request): Promise<Weighed> {
    return this.#call({ ...request, probabilities: true }, (soFar) => this.#show(soFar));
  }

  /** A call made for its probabilities alone. It is greedy, is not shown, and throws on Stop. */
  async weigh(request: Request): Promise<Token[]> {
    const { tokens } = await this.#call({ ...request, temperature: 0, probabilities: true });
    this.watch.signal?.throwIfAborted();
    return tokens;
  }

  async #call(request: Request, onText?: (soFar: string) => void): Promise<Weighed> {
    const { usage, seed, settings } = this.run;
    const asked = {
      temperature: settings.temperature,
      ...request,
      seed: mixSeed(seed, usage.calls),
    };
    const documents = this.run.passages.map(({ text }) => text);
    const clean = (text: string): string =>
      withoutCopiedFootnotes(stripReflection(text), documents);
    const show = (soFar: string): void => onText?.(clean(soFar));
    const reply = await wholeReply(this.model, asked, this.watch.signal, show).catch(
      (error: unknown) => {
        if (error instanceof Problem) this.#modelFailure = error;
        throw error;
      },
    );
    const { text, finish, promptTokens, completionTokens, tokens = [], served } = reply;
    const models = servedBy(this.run.models, [served]);
    if ((models.served?.length ?? 0) > 1)
      this.warn(
        `The server changed its model during this answer: ${models.served!.join(', then ')}.`,
      );
    this.set({
      models,
      usage: {
        calls: usage.calls + 1,
        prompt_tokens: usage.prompt_tokens + promptTokens,
        completion_tokens: usage.completion_tokens + completionTokens,
      },
    });
    return { text: clean(text).trim(), finish, tokens };
  }

  showVerdicts(checked: CheckedSentence[]): void {
    this.#checked = checked;
    this.#show(this.#text);
  }

  showHeadway(headway: Headway): void {
    this.#show(this.#text, headway);
  }

  #show(text: string, headway?: Headway): void {
    this.#text = text;
    this.watch.onUpdate?.({
      run: this.run,
      stage: this.#stage,
      text,
      checked: this.#checked,
      ...(headway && { headway }),
    });
  }
}
