// What a strategy declares about itself. docs/developing/extending.md has a worked example.

import type * as z from 'zod/mini';
import { Problem } from '../../core/errors.ts';
import type { LanguageModel } from '../../core/ports.ts';
import type { Job } from './job.ts';
import type { BaseRun, GeneralSettings, Reply, TriggerReading } from './record.ts';
import type { Choices, Declared, Values } from './setting.ts';
import type { Strength } from './styles.ts';

/** One step of what a strategy did. The terminal prints the sentences, and the page shows every kind. */
export type TraceStep =
  | string
  | { list: { text: string; quote?: string }[] }
  | { aside: string }
  | { before: string; after: string }
  | { head: string[]; rows: { cells: string[]; faint?: boolean }[] };

/** `unaided` says that the model chose to write from memory, which is then not taken for a guess. */
export type Written = string | (Reply & { unaided?: boolean });

export type ModelTraits = Strength & Pick<LanguageModel, 'reflects'>;
type SettingsOf<Own extends Declared> = GeneralSettings & Values<Own>;
type RunOf<Own extends Declared> = BaseRun & { settings: Values<Own> };

export interface Strategy<
  Name extends string = string,
  Own extends Declared = Declared,
  Trace = unknown,
> {
  name: Name;
  /** In plain words, for menus and help. */
  summary: string;
  /** Ports beyond the retriever, the language model and the verifier. */
  needs?: readonly 'attributor'[];
  settings?: Own;
  /** Values that depend on one another or on the model. They win over the choices and the defaults. */
  settle?(
    chosen: Choices<Own> & { k?: number; max_tokens?: number },
    model: ModelTraits,
  ): Partial<SettingsOf<Own>>;
  /** The support that a sentence needs, if not the verifier's own threshold. */
  supportNeeded?(settings: SettingsOf<Own>): number | undefined;
  /** Whether `run` begins with `job.draft()`. The Lab then writes that once, for all such strategies. */
  sharesDraft?: boolean;
  /** Set if it never searches. */
  unaided?: boolean;

  /** Writes the answer, or gives null if there is no passage to write it from. It throws on Stop. */
  run(job: Job<NoInfer<Trace>>, settings: SettingsOf<Own>): Promise<Written | null>;
  /** Improves that answer. With `decline`, a guess is declined instead, unless `mendsGuesses` is set. */
  revise?(job: Job<NoInfer<Trace>>, settings: SettingsOf<Own>): Promise<void>;
  mendsGuesses?: boolean;
  /** Whether the setting `decline` is on, unless someone chooses otherwise. */
  declines?: boolean;
  /** The name of its trigger, if it was made with `refineWhen`. The Lab can then put chance in its place. */
  trigger?: string;

  /** The shape of what it gives to `job.record`, which the Run keeps as its `trace`. */
  trace?: z.core.$ZodType<Trace>;
  /** Set by the strategies of the first release, whose traces' fields lie in the Run itself. */
  traceInRun?: boolean;
  describe?(trace: NoInfer<Trace>, run: RunOf<Own>): TraceStep[];
  /** What a reader must know about the answer, beyond its verdicts. */
  caveats?(trace: NoInfer<Trace>, run: RunOf<Own>): (string | false)[];
  /** For a strategy that has a trigger: why it fired or stayed quiet. */
  describeReading?(reading: TriggerReading): string;
}

/**
 * @example
 * const narrow = defineStrategy({
 *   name: 'narrow',
 *   summary: 'Answer from the best passages alone',
 *   settings: { best: whole(1, [1, 5], 'How many passages to keep') },
 *   run: async (job, { best }) => job.draftFrom(await job.search(job.question, best)),
 * });
 * await ask('What is the capital of Peru?', ports, { strategy: narrow, settings: { best: 2 } });
 */
export function defineStrategy<
  const Name extends string,
  Own extends Declared = Record<never, never>,
  Trace = unknown,
  const InRun extends boolean = false,
>(
  strategy: Strategy<Name, Own, Trace> & { traceInRun?: InRun },
): Strategy<Name, Own, Trace> & { traceInRun?: InRun } {
  // The Lab writes lists of conditions with commas, colons and spaces.
  if (/^[\w.-]+$/.test(strategy.name ?? '') && typeof strategy.run === 'function') return strategy;
  throw new Problem(
    'input',
    'Give the strategy a "run" function, and a "name" of letters, digits and hyphens.',
  );
}
