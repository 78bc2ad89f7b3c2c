// What the strategies with a loop of their own did, in plain words.

import { marks } from '../core/text/answer.ts';
import { count } from '../core/text/units.ts';
import type { Grading, Lookup, Run, Sample } from './run.ts';
import { APPROXIMATION } from './strategies/self-rag/settings.ts';
import type { SearchStep, Segment } from './strategies/self-rag/tree.ts';

export function figure(score: number | null): string {
  return score === null
    ? 'none'
    : score
        .toFixed(2)
        .replace(/^-(?=0\.00)/, '')
        .replace('-', '−');
}

export function describeDecision({ decision, limited }: SearchStep): string {
  const did = {
    yes: 'Retrieve',
    no: 'Write with no passage',
    continue: 'Continue with the same passage',
  }[decision];
  return limited ? `${did}, since no retrieval is left` : did;
}

function describeSegment(segment: Segment, i: number, tree: readonly SearchStep[]): string {
  const step = tree.find(({ candidates }) => candidates.some(({ id }) => id === segment.candidate));
  if (!step) return '';
  const scores = (['relevance', 'support', 'utility'] as const)
    .filter((aspect) => segment[aspect] !== null)
    .map((aspect) => `${aspect} ${figure(segment[aspect])}`);
  const kept =
    step.candidates.length > 1
      ? ` Of ${step.candidates.length} candidates, that from [${segment.passage}] was kept.`
      : '';
  return `Segment ${i + 1}: ${describeDecision(step)} (gate ${figure(step.retrieve)}).${kept} Score ${figure(segment.score)}${scores.length > 0 ? `: ${scores.join(', ')}` : ''}.`;
}

export function describeLookup({ sentence, unsure, passages, after, before }: Lookup): string {
  const words = unsure
    .slice(0, 5)
    .map(({ word }) => `“${word}”`)
    .join(', ');
  const outcome =
    after === null
      ? 'A new search gave nothing better, so it stayed.'
      : `It was written again from a new search, which found ${marks(passages)}${after === before ? ', and came out the same' : ''}.`;
  return `Sentence ${sentence}: the model was unsure of ${words}${unsure.length > 5 ? ' and more' : ''}. ${outcome}`;
}

export function describeGrading({ action, query, grades }: Grading): string[] {
  const found = {
    correct: 'At least one was good',
    ambiguous: 'None was clearly good',
    incorrect: 'All were poor',
  }[action];
  const first = grades.filter(({ search }) => search === 1).length;
  const used = grades.filter(({ passage }) => passage !== null).length;
  return [
    first > 0
      ? `${count(first, 'passage')} ${first > 1 ? 'were' : 'was'} graded. ${found}.`
      : 'The question found no passage.',
    query !== null && `A new search for “${query}” found ${grades.length - first || 'no'} more.`,
    used > 0 && `The model read the useful parts of ${count(used, 'passage')}.`,
  ].filter((line) => line !== false);
}

export function describeSamples(samples: readonly Sample[]): string {
  const kept = samples.findIndex((sample) => sample.kept);
  if (samples.length < 2) return 'Only one answer was written.';
  return kept === 0
    ? `Of ${samples.length} answers, none verified better than the first, which was kept.`
    : `Of ${samples.length} answers, number ${kept + 1} verified best and was kept.`;
}

export function loopStory({
  segments = [],
  tree = [],
  lookups,
  grading,
  samples,
  settings,
  stopped,
}: Run): string[] {
  const sure = lookups?.length === 0 && !stopped && Boolean(settings.searches);
  return [
    ...segments.map((segment, i) => describeSegment(segment, i, tree)),
    ...(lookups ?? []).map(describeLookup),
    sure ? 'The model was sure enough of every word, so it did not search again.' : '',
    ...(grading ? describeGrading(grading) : []),
    samples ? describeSamples(samples) : '',
  ].filter(Boolean);
}

export function loopCaveats({ segments = [], settings, abstained }: Run): (string | false)[] {
  const unaided = segments.filter(({ passage }) => passage === null).length;
  return [
    unaided > 0 &&
      !abstained &&
      `${unaided === segments.length ? 'The answer' : 'Part of the answer'} was written with no passage, from the model’s memory.`,
    settings.self_rag?.critic === 'prompted' && APPROXIMATION,
  ];
}
