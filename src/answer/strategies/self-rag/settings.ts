// Self-RAG's settings and presets. Flags, files and the Lab's conditions all use these names.

import * as z from 'zod/mini';
import type { Problem } from '../../../core/errors.ts';

export const CRITICS = ['prompted', 'native'] as const;
export const SUPPORT_JUDGES = ['critic', 'verifier'] as const;

export const APPROXIMATION =
  'Self-RAG ran with a prompted critic, which is an approximation: the model was not trained to reflect.';

export const SelfRag = z.object({
  /** The weights of relevance, support and utility. */
  alpha: z.number(),
  beta: z.number(),
  gamma: z.number(),
  retrieval_threshold: z.number(),
  min_support: z.number(),
  beam: z.int(),
  max_segments: z.int(),
  /** Along one answer. Other branches of the beam have their own count. */
  max_retrievals: z.int(),
  critic: z.enum(CRITICS),
  support_by: z.enum(SUPPORT_JUDGES),
});
export type SelfRag = z.infer<typeof SelfRag>;

/** What ranks candidates that are already made. */
export type Weights = Pick<SelfRag, 'alpha' | 'beta' | 'gamma' | 'min_support'>;

type Preset = Weights & { retrieval_threshold: number; k: number };

function preset(
  ...[alpha, beta, gamma, threshold, support, k = 5]: [
    number,
    number,
    number,
    number,
    number,
    number?,
  ]
): Preset {
  return { alpha, beta, gamma, retrieval_threshold: threshold, min_support: support, k };
}

export const SELF_RAG_PRESETS = {
  factual_qa: preset(1, 2, 0.3, 0.3, 0.7),
  balanced: preset(1, 1, 1, 0.5, 0.3),
  creative_writing: preset(0.3, 0.3, 2, 0.8, 0),
  citation_heavy: preset(1.5, 2.5, 0.5, 0.2, 0.8, 10),
} as const;
export type SelfRagPreset = keyof typeof SELF_RAG_PRESETS;
export const SELF_RAG_PRESET_NAMES = Object.keys(SELF_RAG_PRESETS) as [
  SelfRagPreset,
  ...SelfRagPreset[],
];
export const DEFAULT_PRESET: SelfRagPreset = 'balanced';

/** What a person chose. The preset fills in the rest. */
export const SelfRagChoice = z.partial(
  z.extend(SelfRag, { preset: z.enum(SELF_RAG_PRESET_NAMES), k: z.int() }),
);
export type SelfRagChoice = z.infer<typeof SelfRagChoice>;

/** The least and the most, and whether it is whole. */
export const SELF_RAG_LIMITS = {
  alpha: [0, 10],
  beta: [0, 10],
  gamma: [0, 10],
  retrieval_threshold: [0, 1],
  min_support: [0, 1],
  k: [1, 50, 'whole'],
  beam: [1, 8, 'whole'],
  max_segments: [1, 50, 'whole'],
  max_retrievals: [0, 50, 'whole'],
} as const;

const WORDS = { preset: SELF_RAG_PRESET_NAMES, critic: CRITICS, support_by: SUPPORT_JUDGES };

export const SELF_RAG_KEYS = [
  ...Object.keys(WORDS),
  ...Object.keys(SELF_RAG_LIMITS),
] as (keyof SelfRagChoice)[];

/** One setting from text or a parsed file. `fail` is told what the value should have been. */
export function readSetting(
  key: keyof SelfRagChoice,
  value: unknown,
  fail: (expected: string) => Problem,
): SelfRagChoice {
  if (key in WORDS) {
    const words: readonly string[] = WORDS[key as keyof typeof WORDS];
    const word = String(value).trim().toLowerCase().replace('-', '_');
    if (typeof value === 'string' && words.includes(word)) return { [key]: word };
    throw fail(`one of ${words.join(', ')}`);
  }
  const [low, high, whole] = SELF_RAG_LIMITS[key as keyof typeof SELF_RAG_LIMITS] as readonly [
    number,
    number,
    string?,
  ];
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  const fits = typeof number === 'number' && number >= low && number <= high;
  if (fits && (!whole || Number.isInteger(number))) return { [key]: number };
  throw fail(`a ${whole ? 'whole ' : ''}number from ${low} to ${high}`);
}

/** Every setting but the critic, which depends on the model unless it was chosen. */
export function withPreset(
  chosen: SelfRagChoice = {},
): Omit<SelfRag, 'critic'> & Pick<SelfRagChoice, 'critic'> & { k: number } {
  const given = Object.entries(chosen).filter(([, value]) => value !== undefined);
  const { preset = DEFAULT_PRESET, ...own } = Object.fromEntries(given) as SelfRagChoice;
  return {
    ...SELF_RAG_PRESETS[preset],
    beam: 1,
    max_segments: 10,
    max_retrievals: 3,
    support_by: 'critic',
    ...own,
  };
}

/** A later choice wins, and its preset undoes whatever of the earlier one a preset sets. */
export function overlay(earlier: SelfRagChoice = {}, later: SelfRagChoice = {}): SelfRagChoice {
  const reset = later.preset ? SELF_RAG_PRESETS[later.preset] : {};
  const kept = Object.entries(earlier).filter(([key]) => !(key in reset));
  return { ...Object.fromEntries(kept), ...later };
}
