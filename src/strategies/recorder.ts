// Keeps a Run up to date while it is made: timings, token counts, and snapshots for a viewer.

import type { GenerationRequest, Headway, LanguageModel, Passage, Token } from '../ports.ts';
import { mixSeed } from '../random.ts';
import { stripReflection } from '../text/reflection.ts';
import type { CheckedSentence } from '../verify/verdicts.ts';
import type { Reply, Run, Stage } from './run.ts';

export interface Snapshot {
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

export interface Watch {
  onUpdate?: (snapshot: Snapshot) => void;
  /** Stops the work. The Run so far is returned, with `stopped` set. */
  signal?: AbortSignal;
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

  constructor(
    public run: Run,
    private readonly model: LanguageModel,
    private readonly watch: Watch,
  ) {}

  set(fields: Partial<Run>): void {
    this.run = { ...this.run, ...fields };
  }

  /** Found after the draft was written. */
  addPassages(found: Run['passages']): void {
    const { passages, shown = passages.length } = this.run;
    if (found.length > 0) this.set({ passages: [...passages, ...found], shown });
  }

  drop({ id, title }: Passage): void {
    this.set({ dropped: [...this.run.dropped.filter((other) => other.id !== id), { id, title }] });
  }

  warn(warning: string): void {
    this.set({ warnings: [...new Set([...this.run.warnings, warning])] });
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
    let text = '';
    const {
      finish,
      promptTokens,
      completionTokens,
      tokens = [],
    } = await this.model.generate(
      { temperature: settings.temperature, ...request, seed: mixSeed(seed, usage.calls) },
      {
        signal: this.watch.signal,
        onText(piece) {
          text += piece;
          onText?.(stripReflection(text));
        },
      },
    );
    this.set({
      usage: {
        calls: usage.calls + 1,
        prompt_tokens: usage.prompt_tokens + promptTokens,
        completion_tokens: usage.completion_tokens + completionTokens,
      },
    });
    return { text: stripReflection(text).trim(), finish, tokens };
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
