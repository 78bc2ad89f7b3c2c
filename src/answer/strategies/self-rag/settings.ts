// Self-RAG's settings and presets. Flags, files and the Lab's conditions all use these names.

import * as z from 'zod/mini';
import { GENERAL } from '../../toolkit/general-settings.ts';
import { amount, oneOf, schemasOf, share, valuesOf, whole } from '../../toolkit/setting.ts';

export const APPROXIMATION =
  'Self-RAG ran with a prompted critic, which is an approximation: the model was not trained to reflect.';

/** What ranks candidates that are already made. */
export type Weights = Record<'alpha' | 'beta' | 'gamma' | 'min_support', number>;

type Preset = Weights & { retrieval_threshold: number; k: number };

function preset(
  alpha: number,
  beta: number,
  gamma: number,
  threshold: number,
  support: number,
  k = 5,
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
export const SELF_RAG_PRESET_NAMES = Object.keys(SELF_RAG_PRESETS) as SelfRagPreset[];
export const DEFAULT_PRESET: SelfRagPreset = 'balanced';

const usual = SELF_RAG_PRESETS[DEFAULT_PRESET];

export const SELF_RAG_SETTINGS = {
  preset: oneOf(DEFAULT_PRESET, SELF_RAG_PRESET_NAMES, 'Weights and thresholds to start from'),
  critic: oneOf(undefined, ['prompted', 'native'], 'Who reflects', {
    label: 'Critic',
    words: {
      unset: 'As suits the model',
      prompted: 'Prompted (approximate)',
      native: 'Native tokens',
    },
  }),
  support_by: oneOf('critic', ['critic', 'verifier'], 'Support is scored by', {
    words: { critic: 'The critic', verifier: 'The verifier' },
  }),
  alpha: amount(usual.alpha, [0, 10], 'The weight of relevance'),
  beta: amount(usual.beta, [0, 10], 'The weight of support'),
  gamma: amount(usual.gamma, [0, 10], 'The weight of utility'),
  retrieval_threshold: share(usual.retrieval_threshold, 'Retrieve when the gate is above this', {
    label: 'Retrieval threshold',
  }),
  min_support: share(usual.min_support, 'Pass over candidates with less support'),
  k: whole(usual.k, GENERAL.k.limits, 'Passages a search'),
  beam: whole(1, [1, 8], 'How many answers are carried on at once', { label: 'Beam width' }),
  max_segments: whole(10, [1, 50], 'Segments, at most'),
  // Along one answer. Other branches of the beam have their own count.
  max_retrievals: whole(3, [0, 50], 'Searches, at most'),
};

const Every = z.object(schemasOf(SELF_RAG_SETTINGS));
/** As a Run records them. */
export const SelfRag = z.omit(Every, { preset: true, k: true });
export type SelfRag = z.infer<typeof SelfRag>;
/** What a person chose. The preset fills in the rest. */
export const SelfRagChoice = z.partial(Every);
export type SelfRagChoice = z.infer<typeof SelfRagChoice>;

/** Every setting but the critic, which depends on the model unless it was chosen. */
export function withPreset(
  chosen: SelfRagChoice = {},
): Omit<SelfRag, 'critic'> & Pick<SelfRagChoice, 'critic'> & { k: number } {
  const given = Object.entries(chosen).filter(([, value]) => value !== undefined);
  const { preset = DEFAULT_PRESET, ...own } = Object.fromEntries(given) as SelfRagChoice;
  const { beam, max_segments, max_retrievals, support_by } = valuesOf(SELF_RAG_SETTINGS, {});
  return { ...SELF_RAG_PRESETS[preset], beam, max_segments, max_retrievals, support_by, ...own };
}

/** A later choice wins, and its preset undoes whatever of the earlier one a preset sets. */
export function overlay(earlier: SelfRagChoice = {}, later: SelfRagChoice = {}): SelfRagChoice {
  const reset = later.preset ? SELF_RAG_PRESETS[later.preset] : {};
  const kept = Object.entries(earlier).filter(([key]) => !(key in reset));
  return { ...Object.fromEntries(kept), ...later };
}
