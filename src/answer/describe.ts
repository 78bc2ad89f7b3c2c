// A Run in plain words, the same on the page, in the terminal and on the clipboard.

import type { Passage } from '../core/ports.ts';
import { marks, writeSentence } from '../core/text/answer.ts';
import { count } from '../core/text/units.ts';
import { tally } from '../core/verify/report.ts';
import { fails, VERDICT_WORDS } from '../core/verify/verdicts.ts';
import { loopCaveats, loopStory } from './describe-loops.ts';
import type { Edit, Round, Run, Stage, TriggerReading } from './run.ts';
import { describeStandIn } from './toolkit/reliance.ts';

const TESTS: Record<string, string> = {
  overlap: 'the word-overlap test',
  attribution: 'the test of relying on what it cites',
};

function describeReading(
  { trigger, fired, threshold, sentences }: TriggerReading,
  bySentence: boolean,
): string {
  if (trigger === 'never') return 'This strategy never revises.';
  if (trigger === 'always') return 'This strategy always revises.';
  if (trigger === 'random') {
    const odds = `${Math.round(100 * (threshold ?? 0))}%`;
    return `A ${odds} chance of revising ${fired ? 'came up' : 'did not come up'}.`;
  }
  if (sentences.length === 0) return 'The answer makes no claim, so there was nothing to revise.';
  const test = TESTS[trigger] ?? 'the verifier';
  const failed = sentences.filter(({ flagged }) => flagged).length;
  if (!fired) return `Every sentence passed ${test}, so the wording was left alone.`;
  const sequel = bySentence ? '' : ', so the model was asked to revise';
  return `${failed} of ${count(sentences.length, 'sentence')} did not pass ${test}${sequel}.`;
}

function describeOutcome({ revision, kept }: Round): string {
  if (!revision) return '';
  if (kept) return 'The revision was kept.';
  return revision.finish === 'aborted'
    ? 'The revision was stopped.'
    : 'The revision was no better, so it was discarded.';
}

export function describeRound(round: Round, { edits }: Run): string {
  return `${describeReading(round.reading, edits !== undefined)} ${describeOutcome(round)}`.trim();
}

export function describeEdit({ sentence, action, before, after, outcome }: Edit): string {
  const [was, now] = [marks(before.citations), marks(after?.citations ?? [])];
  const dropped = marks(before.citations.filter((n) => !after?.citations.includes(n)));
  const kept = outcome === 'kept';
  const fault = outcome === 'unsupported' ? 'was not supported either' : 'missed the point';
  const story = {
    trim: `${dropped} added nothing, and was dropped.`,
    recite: `now cites ${now}${was && ` in place of ${was}`}, with no model call.`,
    search: kept
      ? `a new search found support in ${now}, with no model call.`
      : 'no passage supports it, and a new search found none that does.',
    rewrite: kept
      ? 'the model rewrote it, and the new sentence is supported.'
      : `the model’s rewrite ${fault}, so it was discarded.`,
    remove: `removed by the strict setting: “${before.text}”`,
  };
  return `Sentence ${sentence}: ${story[action]}`;
}

/** Empty unless `auto` gave up on a sentence and kept it. */
export function describeLeftovers({ edits, sentences }: Run): string {
  const left = edits ? sentences.filter(fails).length : 0;
  if (left === 0) return '';
  return `${count(left, 'sentence')} could not be supported, and ${left > 1 ? 'stay' : 'stays'} in the answer, marked.`;
}

/** What the strategy did, a line a step. */
export function story(run: Run): string[] {
  return [
    ...run.rounds.map((round) => describeRound(round, run)),
    ...(run.edits ?? []).map(describeEdit),
    describeLeftovers(run),
    ...loopStory(run),
  ].filter(Boolean);
}

export function removedCount({ edits = [] }: Run): number {
  return edits.filter(({ action }) => action === 'remove').length;
}

/** How a finished Run came out, in a few words. */
export function describeResult(run: Run): string {
  if (run.stopped) return 'Stopped';
  return run.abstained ? 'No answer in the passages' : tally(run.sentences, removedCount(run));
}

export function describeSource({ source, page }: Pick<Passage, 'source' | 'page'>): string {
  return [source, page && `page ${page}`].filter(Boolean).join(', ');
}

/** What a reader must know about this answer, beyond its verdicts. */
export function caveats(run: Run): string[] {
  const dropped = run.dropped.map(({ id, title }) => title || id).join('; ');
  const removed = removedCount(run);
  const { attributor } = run.models;
  return [
    run.stopped && 'Stopped before the answer was finished and checked.',
    run.truncated &&
      'The answer was cut off at the length limit; its last sentence may be incomplete.',
    run.abstention === 'no-passages' && 'Nothing in the collection matches the question.',
    run.abstention === 'guess' &&
      'The model wrote a reply that could not be traced to any passage, so it was set aside as a guess.',
    removed > 0 &&
      `${count(removed, 'sentence')} that could not be confirmed ${removed > 1 ? 'were' : 'was'} removed.`,
    dropped && `Left out because the model had no room: ${dropped}.`,
    attributor?.stand_in && run.rounds.length > 0 && describeStandIn(attributor.model),
    ...run.warnings,
    ...loopCaveats(run),
  ].filter((caveat): caveat is string => Boolean(caveat));
}

export function msByStage({ timings }: Run): [Stage, number][] {
  const totals = new Map<Stage, number>();
  for (const { stage, ms } of timings) totals.set(stage, (totals.get(stage) ?? 0) + ms);
  // Verifying comes last, even though a little of it is done before the trigger.
  return [...totals].sort(([a], [b]) => Number(a === 'verify') - Number(b === 'verify'));
}

export function references({ sentences, passages }: Run): string[] {
  const cited = new Set(sentences.flatMap(({ citations }) => citations));
  return passages.flatMap(({ id, title, ...from }, i) =>
    cited.has(i + 1)
      ? [`[${i + 1}] ${[title || id, describeSource(from)].filter(Boolean).join('. ')}`]
      : [],
  );
}

/** A sentence that was not supported says so, so that the warning travels with the text. */
export function withReferences(run: Run): string {
  const sentences = run.sentences.map((sentence) => {
    const label = fails(sentence) ? ` (${VERDICT_WORDS[sentence.verdict]})` : '';
    return writeSentence(sentence) + label;
  });
  const parts = [
    sentences.join(' ') || run.answer,
    caveats(run).join('\n'),
    references(run).join('\n'),
  ];
  return parts.filter(Boolean).join('\n\n');
}
