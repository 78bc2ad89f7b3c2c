// Runs what an experiment still lacks, storing each outcome as it comes. The page and the command
// line differ only in the journal and the models that they hand it.

import { isProblem, messageOf, Problem } from '../core/errors.ts';
import { seeded, shuffled } from '../core/random.ts';
import type { Condition } from './conditions.ts';
import { isQuestion, type Item, type ItemId } from './datasets/item.ts';
import type { Failure, Outcome, Reasoning, ScoredRun, SharedDraft } from './entries.ts';
import type { Experiment } from './experiment.ts';
import { keyOf, resultOf, settled, type Result } from './results.ts';

/** Where an experiment is kept. `add` resolves once the entry would survive a crash. */
export interface Journal {
  results: Result[];
  drafts: SharedDraft[];
  add(entry: SharedDraft | Outcome): Promise<void>;
}

/** The rate of the `random` trigger, and this item's draw against it. */
export interface Chance {
  rate: number;
  draw?: number;
}

/** Does some work for an item unless it is in the journal under this key, and keeps it there. */
export type Once = <Work extends SharedDraft['draft']>(
  key: string,
  work: () => Promise<Work>,
) => Promise<Work>;

/** One item's work. Both steps throw if the signal fires. */
export interface Trial<Draft extends SharedDraft['draft'] = SharedDraft['draft']> {
  question: string;
  /** Conditions with the same key start from the same draft. */
  draftKey(condition: Condition): string;
  draft(condition: Condition): Promise<Draft>;
  finish(condition: Condition, draft: Draft, chance?: Chance): Promise<ScoredRun | Reasoning>;
}

export interface Progress {
  /** Runs: an item under a condition. Failed ones are not done. */
  done: number;
  failed: number;
  total: number;
  /** Null until a first run has shown the pace. */
  msLeft: number | null;
}

export interface Running {
  experiment: Experiment;
  conditions: readonly Condition[];
  items: readonly Item[];
  journal: Journal;
  trial(item: Item, signal: AbortSignal, once: Once): Trial;
  /** How many items are worked on at once. */
  concurrency?: number;
  /** Pauses. Work under way is let go, and done again on resuming. */
  signal?: AbortSignal;
  onProgress?(progress: Progress, latest?: Result): void;
}

export const MAX_CONCURRENCY = 256;
/** This many failures in a row are taken for a broken server, and not for hard items. */
const MAX_STREAK = 5;

class Runner {
  readonly #known: Map<string, Result>;
  readonly #drafts: Map<string, SharedDraft['draft']>;
  readonly #halt = new AbortController();
  readonly #signal: AbortSignal;
  readonly #start = performance.now();
  readonly #progress = { done: 0, failed: 0, total: 0 };
  #tried = 0;
  #streak = 0;
  /** The model that the server has named so far. */
  #served?: string;

  constructor(private readonly job: Running) {
    const { journal, signal } = job;
    this.#known = settled(journal.results);
    this.#drafts = new Map(journal.drafts.map((d) => [keyOf({ ...d, strategy: d.key }), d.draft]));
    const earlier = [...this.#drafts.values(), ...journal.results];
    this.#served = earlier.find(({ served }) => served)?.served![0];
    this.#signal = AbortSignal.any([this.#halt.signal, ...(signal ? [signal] : [])]);
  }

  async run(): Promise<Progress> {
    const { experiment, items, conditions: all } = this.job;
    this.#progress.total = items.length * all.length;
    this.#progress.done = items.flatMap(({ id }) => all.filter((c) => this.#isDone(id, c))).length;
    this.job.onProgress?.(this.#report());

    const isOutdated = ({ strategy }: Condition): boolean =>
      experiment.version === 1 && strategy.name === 'self-rag';
    const conditions = all.filter((condition) => !isOutdated(condition));
    await this.#pass(conditions.filter(({ match }) => !match));
    for (const condition of conditions.filter(({ match }) => match)) {
      await this.#pass([condition], this.#deal(condition.match!));
    }
    this.#halt.signal.throwIfAborted();
    const lacking = all.some((c) => isOutdated(c) && items.some(({ id }) => !this.#isDone(id, c)));
    if (!lacking || this.#signal.aborted) return this.#report();
    throw new Problem(
      'input',
      'Self-RAG has been corrected since this experiment began, so its missing runs would not match the others. Start a new experiment for it.',
    );
  }

  #result(item_id: ItemId, strategy: string): Result | undefined {
    return this.#known.get(keyOf({ item_id, strategy }));
  }

  #isDone(id: ItemId, { name }: Condition): boolean {
    return this.#result(id, name)?.cost !== undefined;
  }

  #report(): Progress {
    const { done, failed, total } = this.#progress;
    const pace = (performance.now() - this.#start) / this.#tried;
    return { ...this.#progress, msLeft: this.#tried > 0 ? pace * (total - done - failed) : null };
  }

  /** Evenly spaced draws in a random order, so that exactly as many fire as did under `matched`. */
  #deal(matched: string): (id: ItemId) => Chance {
    const fired = (id: ItemId): boolean | null => this.#result(id, matched)?.answer?.fired ?? null;
    const read = this.job.items.map(({ id }) => id).filter((id) => fired(id) !== null);
    const rate = read.filter(fired).length / (read.length || 1);
    const order = shuffled(read, seeded(this.job.experiment.settings.seed, 'draws'));
    const draws = new Map(order.map((id, rank) => [id, (rank + 0.5) / order.length]));
    return (id) => ({ rate, draw: draws.get(id) });
  }

  /** Items that failed before come last, so that one that breaks the GPU cannot block the rest. */
  async #pass(conditions: Condition[], chance?: (id: ItemId) => Chance): Promise<void> {
    const { items, concurrency = 1 } = this.job;
    const failed = ({ id }: Item): number =>
      Number(conditions.some(({ name }) => this.#result(id, name)?.failure !== undefined));
    const queue = items.toSorted((a, b) => failed(a) - failed(b)).values();
    const work = async (): Promise<void> => {
      for (const item of queue) {
        if (this.#signal.aborted) return;
        const lacking = conditions.filter((condition) => !this.#isDone(item.id, condition));
        if (lacking.length > 0) await this.#item(item, lacking, chance?.(item.id));
      }
    };
    const halt = (error: unknown): void => this.#halt.abort(error);
    await Promise.all(Array.from({ length: concurrency }, () => work().catch(halt)));
  }

  async #item(item: Item, conditions: Condition[], chance?: Chance): Promise<void> {
    const head = { version: 1, item_id: item.id } as const;
    const placeOf = (key: string): string => keyOf({ item_id: item.id, strategy: key });
    const keep = async (key: string, draft: SharedDraft['draft']): Promise<void> => {
      await this.job.journal.add({ format: 'citeloop-draft', ...head, key, draft });
      this.#drafts.set(placeOf(key), draft);
    };
    const trial = this.job.trial(item, this.#signal, async (key, work) => {
      if (!this.#drafts.has(placeOf(key))) await keep(key, await work());
      return this.#drafts.get(placeOf(key)) as Awaited<ReturnType<typeof work>>;
    });
    const fail = async (names: Condition[], error: unknown): Promise<void> => {
      if (this.#signal.aborted) return;
      const about = { question: trial.question, message: messageOf(error) };
      const gold = isQuestion(item) ? item.gold : undefined;
      for (const { name: strategy } of names) {
        await this.#store({
          format: 'citeloop-failure',
          ...head,
          strategy,
          ...about,
          gold,
        } satisfies Failure);
      }
      this.#weigh(error);
    };

    for (const key of new Set(conditions.map((condition) => trial.draftKey(condition)))) {
      const sharing = conditions.filter((condition) => trial.draftKey(condition) === key);
      let draft = this.#drafts.get(placeOf(key));
      if (!draft) {
        draft = (await trial.draft(sharing[0]!).catch((e) => fail(sharing, e))) ?? undefined;
        if (!draft) continue;
        this.#holdToOneModel(draft.served);
        this.#streak = 0;
        await keep(key, draft);
      }
      for (const condition of sharing) {
        const run = await trial.finish(condition, draft, chance).catch((e) => fail([condition], e));
        if (!run) continue;
        this.#holdToOneModel(run.models.served);
        this.#streak = 0;
        await this.#store(run);
      }
    }
  }

  /** A server can swap its model at any time, whatever name it is asked for. */
  #holdToOneModel(served: readonly string[] = []): void {
    this.#served ??= served[0];
    const other = served.find((name) => name !== this.#served);
    if (!other) return;
    throw new Problem(
      'input',
      `This experiment's replies came from ${this.#served}, and the server now answers with ${other}. ` +
        'Put the first model back to resume it, or start a new experiment.',
    );
  }

  async #store(outcome: Outcome): Promise<void> {
    await this.job.journal.add(outcome);
    const result = resultOf(outcome);
    this.#known.set(keyOf(result), result);
    this.#tried++;
    this.#progress[result.cost ? 'done' : 'failed']++;
    this.job.onProgress?.(this.#report(), result);
  }

  /** Throws if there is no point in going on to the next item. */
  #weigh(error: unknown): void {
    if (isProblem(error, 'input') || isProblem(error, 'context')) return;
    if (isProblem(error, 'device') || isProblem(error, 'download')) throw error;
    if (++this.#streak < MAX_STREAK) return;
    throw new Problem(
      'model',
      `Stopped after ${MAX_STREAK} failures in a row. ${messageOf(error)}`,
    );
  }
}

/** Resolves when finished or paused. Runs that failed are tried again the next time. */
export function runExperiment(job: Running): Promise<Progress> {
  return new Runner(job).run();
}
