// Self-RAG's settings and presets. Flags, files and the Lab's conditions all use these names.

import * as z from 'zod/mini';
import { GENERAL } from '../../toolkit/general-settings.ts';
import { amount, oneOf, schemasOf, share, valuesOf, whole } from '../../toolkit/setting.ts';

export const APPROXIMATION =
  'Self-RAG ran with a prompted critic, which is an approximation: the model was not trained to reflect.';

/** What `gamma` multiplies: the rating from 1 to 5 over 5, or that rating spread from -1 to 1. */
const UTILITY_SCALES = ['fifths', 'signed'] as const;
type UtilityScale = (typeof UTILITY_SCALES)[number];

/** What ranks candidates that are already made. */
export type Weights = Record<'alpha' | 'beta' | 'gamma' | 'min_support', number> & {
  /** `signed` in Runs that do not say. */
  utility_scale?: UtilityScale;
};

type Preset = Required<Weights> & { retrieval_threshold: number; k: number };

function preset(
  alpha: number,
  beta: number,
  gamma: number,
  threshold: number,
  support: number,
  k = 5,
): Preset {
  return {
    alpha,
    beta,
    gamma,
    utility_scale: 'fifths',
    retrieval_threshold: threshold,
    min_support: support,
    k,
  };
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
  utility_scale: oneOf(
    usual.utility_scale,
    UTILITY_SCALES,
    'Utility as rating/5, or from -1 to 1',
    {
      label: 'Utility counts',
      words: { fifths: 'As its rating over 5', signed: 'From −1 to 1' },
    },
  ),
  retrieval_threshold: share(usual.retrieval_threshold, 'Retrieve when the gate is above this', {
    label: 'Retrieval threshold',
  }),
  min_support: share(usual.min_support, 'Pass over candidates with less support'),
  k: whole(usual.k, GENERAL.k.limits, 'Passages a search'),
  beam: whole(1, [1, 8], 'How many answers are carried on at once', { label: 'Beam width' }),
  max_segments: whole(10, [1, 50], 'Segments, at most'),
  // Most candidates lose, so none may ramble for the whole length of a reply.
  segment_max_tokens: whole(128, [1, 4096], 'Tokens a segment, at most'),
  // Along one answer. Other branches of the beam have their own count.
  max_retrievals: whole(3, [0, 50], 'Searches, at most'),
};

/** What other implementations call these settings. */
const OTHER_NAMES = {
  k: ['top_k', 'ndocs'],
  beam: ['beam_width'],
  alpha: ['relevance', 'isrel', 'is_rel', 'w_rel'],
  beta: ['support', 'issup', 'is_sup', 'w_sup'],
  gamma: ['utility', 'isuse', 'is_use', 'w_use'],
};

export function settingNamed(written: string): string {
  const name = written.toLowerCase().replaceAll('-', '_');
  return Object.entries(OTHER_NAMES).find(([, others]) => others.includes(name))?.[0] ?? name;
}

const Every = z.object(schemasOf(SELF_RAG_SETTINGS));
/** As a Run records them. Older Runs lack the last two. */
export const SelfRag = z.partial(z.omit(Every, { preset: true, k: true }), {
  utility_scale: true,
  segment_max_tokens: true,
});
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
  const { beam, max_segments, segment_max_tokens, max_retrievals, support_by } = valuesOf(
    SELF_RAG_SETTINGS,
    {},
  );
  const others = { beam, max_segments, segment_max_tokens, max_retrievals, support_by };
  return { ...SELF_RAG_PRESETS[preset], ...others, ...own };
}

/** A later choice wins, and its preset undoes whatever of the earlier one a preset sets. */
export function overlay(earlier: SelfRagChoice = {}, later: SelfRagChoice = {}): SelfRagChoice {
  const reset = later.preset ? SELF_RAG_PRESETS[later.preset] : {};
  const kept = Object.entries(earlier).filter(([key]) => !(key in reset));
  return { ...Object.fromEntries(kept), ...later };
}

/** How many passages were asked for, if any: by `k`, or by a preset that takes more than the usual. */
export function passagesWanted({ k, preset = DEFAULT_PRESET }: SelfRagChoice): number | undefined {
  const own = SELF_RAG_PRESETS[preset].k;
  return k ?? (own === usual.k ? undefined : own);
}
