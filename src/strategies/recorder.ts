// Keeps a Run up to date while it is made: timings, token counts, and snapshots for a viewer.

import type { GenerationRequest, Headway, LanguageModel } from '../ports.ts';
import { mixSeed } from '../random.ts';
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

  warn(warning: string): void {
    this.set({ warnings: [...this.run.warnings, warning] });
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
  async write(
    request: Omit<GenerationRequest, 'temperature' | 'seed'>,
    onText?: (soFar: string) => void,
  ): Promise<Reply> {
    const { usage, seed, settings } = this.run;
    let text = '';
    const { finish, promptTokens, completionTokens } = await this.model.generate(
      { ...request, temperature: settings.temperature, seed: mixSeed(seed, usage.calls) },
      {
        signal: this.watch.signal,
        onText: (piece) => {
          this.#show((text += piece));
          onText?.(text);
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
    return { text: text.trim(), finish };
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
