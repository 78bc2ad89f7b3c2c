// The Lab's terms in plain words. Each table lists those that it uses.

import { findStrategy, type StrategyName } from '../answer/registry.ts';
import { offeredIn } from '../answer/toolkit/setting.ts';
import { DECLINE, RERANK } from '../answer/toolkit/general-settings.ts';
import { baseOf, matchOf, optionsOf, type TaskKind } from './conditions.ts';
import { TEMPERATURE_PRESETS } from './reasoning/self-refine.ts';
import type { MeasureName } from './report/measures.ts';

export interface Term {
  /** As tables write it. */
  name: string;
  /** Absent if the name is plain already. */
  plain?: string;
  text: string;
}

export function meaningOf({ name, plain, text }: Term): string {
  return plain && plain !== name ? `${plain}. ${text}` : text;
}

type Words = readonly [plain: string, text: string];

/** One that is not here is explained by its own summary. */
const STRATEGIES: Partial<Record<StrategyName, Words>> = {
  auto: [
    'Check and repair',
    'Corrects citations first, and rewrites only the sentences that still fail the checking model.',
  ],
  nli: [
    'Revise when the checker objects',
    'Revises the answer if the checking model does not confirm a sentence.',
  ],
  overlap: [
    'Revise when words differ',
    'Revises the answer if a sentence shares too few words with the passages that it cites.',
  ],
  attribution: [
    'Revise when a source went unused',
    'Looks inside the model, and revises if it did not rely on the passages that it cites.',
  ],
  'self-refine': ['Always revise', 'Revises every answer.'],
  random: [
    'Revise by chance',
    'Revises some answers at random. A trigger that does no better knows nothing.',
  ],
  baseline: ['First draft', 'The model’s own answer, never revised.'],
  'closed-book': [
    'From memory',
    'The model answers with no passages, which shows what searching adds.',
  ],
  'self-rag': [
    'Self-RAG',
    'The model writes each sentence from several passages, rates them, and keeps the best.',
  ],
  flare: ['Search when unsure', 'Searches again whenever the model is unsure of a word.'],
  crag: ['Grade the passages', 'Drops poor passages, and searches again if none is good.'],
  'best-of-n': ['Best of several', 'Writes several answers, and keeps the best supported.'],
};

const REASONING: Record<string, Words> = {
  baseline: ['First answer', 'The model’s own answer, never revised.'],
  'self-refine': ['Always revise', 'The model criticises its answer and solves the problem again.'],
  ...Object.fromEntries(
    Object.entries(TEMPERATURE_PRESETS).map(([name, stages]) => [
      name,
      [
        stages[2] > 1 ? 'Always revise, boldly' : 'Always revise, cautiously',
        `Draft, feedback and new answer are written at temperatures ${stages.join(', ')}. Higher is more random.`,
      ],
    ]),
  ),
};

const CRITIQUES: Record<string, Words> = {
  generic: ['vague critique', 'The model is told only to check its answer.'],
  targeted: ['pointed critique', 'The model is told which sentences failed.'],
  self: ['own critique', 'The model is given its own feedback.'],
  shuffled: ['misleading critique', 'The model is told the wrong sentences, on purpose.'],
};

function describeOption(base: string, [key, value]: [string, string]): string {
  if (key === 'critique') return CRITIQUES[value]?.[1] ?? '';
  if (key === 'keep')
    return value === 'always'
      ? 'Every revision is kept.'
      : 'A revision is kept only if it checks better.';
  const declared = { ...findStrategy(base)?.settings, rerank: RERANK, decline: DECLINE };
  const { help = key } = offeredIn('lab', declared).find((one) => one.key === key) ?? {};
  return value ? `${help}: ${value}.` : `${help}.`;
}

export function conditionTerm(name: string, task: TaskKind): Required<Term> {
  const [base, match] = [baseOf(name), matchOf(name)];
  const summary = findStrategy(base)?.summary;
  const usual = task === 'cited' ? STRATEGIES[base as StrategyName] : REASONING[base];
  const [plain, text]: Words = match
    ? [`Chance in place of ${match}`, `Revises as many answers as ${match} does, chosen at random.`]
    : (usual ?? [base, summary ? `${summary}.` : 'A strategy of the experimenter’s own.']);
  const options = optionsOf(name).filter(([key]) => key !== 'match');
  const details = options.map((option) => describeOption(match ?? base, option));
  const [critique] = CRITIQUES[new Map(options).get('critique') ?? ''] ?? [];
  const own = base === 'self-refine' && task === 'cited' && !critique ? [CRITIQUES.self![1]] : [];
  return {
    name,
    plain: critique ? `${plain}, ${critique}` : plain,
    text: [text, ...own, ...details].join(' '),
  };
}

const BY_CHANCE = 'What citing the shown passages at random would score.';

export const MEASURE_WORDS: Record<
  MeasureName,
  readonly [plain: string | undefined, text: string]
> = {
  str_em: ['Right answers', 'The share of the expected short answers that the answer contains.'],
  str_hit: ['Wholly right', 'The share of answers that contain every expected short answer.'],
  citation_recall: [
    'Sentences backed',
    'The share of sentences that their cited passages support.',
  ],
  citation_precision: [
    'Citations needed',
    'The share of citations that help to support their sentence.',
  ],
  citation_f1: [
    'Good citations',
    'Sentences backed and citations needed, in one score. It is high only if both are.',
  ],
  rfcp: ['Relevant sources', 'The share of cited passages that the data set marks as relevant.'],
  rfcp_chance: [undefined, BY_CHANCE],
  rfcp_strict: ['Answering sources', 'The share of cited passages that answer the question.'],
  rfcp_strict_chance: [undefined, BY_CHANCE],
  attribution_precision: [
    'Cited by a person too',
    'The share of its cited passages that a person’s answer cites.',
  ],
  attribution_recall: [
    'A person’s sources found',
    'The share of a person’s cited passages that it cites.',
  ],
  attribution_f1: [
    'Same sources as a person',
    'How closely its cited passages match those of a person’s answer.',
  ],
  abstention_rate: [undefined, 'How often it said that the passages hold no answer.'],
  abstention_unanswerable: [undefined, 'The same, where that was the right reply.'],
  abstention_answerable: [undefined, 'The same, where there was an answer.'],
  trigger_rate: ['Revised', 'The share of drafts that the strategy’s test sent for revision.'],
  retrieval_rate: ['Searched', 'The share of Self-RAG’s decisions that were to search.'],
  mean_relevance: [undefined, 'Whether the passage bears on the question, as the model rates it.'],
  mean_support: [undefined, 'Whether the passage backs the sentence, as the model rates it.'],
  mean_utility: [undefined, 'How useful the answer is, as the model rates it.'],
  length: [undefined, 'The length of an answer.'],
  accuracy: [undefined, 'The share of problems whose last answer is right.'],
  calls_per_item: [undefined, 'How often the model was asked, for each item.'],
  tokens_per_item: ['Cost', 'Word pieces that the model read and wrote for each item.'],
  seconds_per_item: [undefined, 'The time for each item, on the computer that ran it.'],
};

/** Column heads that are no measure. */
export const OTHER_WORDS: Record<string, string> = {
  Helped: 'Items on which a score rose and none fell.',
  Harmed: 'Items on which any score fell.',
  Difference: 'In points. The true difference is likely to lie within the brackets.',
  'Corrected p':
    'How easily luck alone would give such a difference. Under 0.05 counts as evidence.',
  Unreadable: 'Replies in which no answer could be found.',
  'Best so far': 'Problems solved at this iteration or any before.',
};
