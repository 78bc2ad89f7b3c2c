// A Run in plain words, the same on the page, in the terminal and on the clipboard.

import * as z from 'zod/mini';
import type { Passage } from '../core/ports.ts';
import { writeAnswer } from '../core/text/answer.ts';
import { count } from '../core/text/units.ts';
import { describeUnanswered } from '../core/verify/answered.ts';
import { describeDoubt, tally } from '../core/verify/report.ts';
import { fails, verdictWords } from '../core/verify/verdicts.ts';
import { findStrategy } from './registry.ts';
import type { Run } from './run.ts';
import type { Round, Stage } from './toolkit/record.ts';
import { describeStandIn } from './toolkit/reliance.ts';
import type { Strategy, TraceStep } from './toolkit/strategy.ts';
import { describeScores } from './toolkit/triggers.ts';

function describeOutcome({ revision, kept }: Round): string {
  if (!revision) return '';
  if (kept) return 'The revision was kept.';
  return revision.finish === 'aborted'
    ? 'The revision was stopped.'
    : 'The revision was no better, so it was discarded.';
}

export function describeRound(round: Round, run: Run): string {
  const describe = findStrategy(run.strategy)?.describeReading ?? describeScores;
  return `${describe(round.reading)} ${describeOutcome(round)}`.trim();
}

/** The Run's strategy with its trace, if the strategy is a listed one and the trace has its shape. */
function traced(run: Run): [Strategy, unknown] | [] {
  const strategy = findStrategy(run.strategy);
  const found =
    strategy?.trace && z.safeParse(strategy.trace, strategy.traceInRun ? run : run.trace);
  return found?.success ? [strategy!, found.data] : [];
}

/** What the strategy did beyond its rounds of revision. */
export function traceSteps(run: Run): TraceStep[] {
  const [strategy, trace] = traced(run);
  return strategy?.describe?.(trace, run).filter(Boolean) ?? [];
}

/** What the strategy did, a line a step. */
export function story(run: Run): string[] {
  const lines = traceSteps(run).flatMap((step) => {
    if (typeof step === 'string') return step;
    return 'list' in step ? step.list.map(({ text }) => text) : [];
  });
  return [...run.rounds.map((round) => describeRound(round, run)), ...lines];
}

export function removedCount({ edits = [] }: Run): number {
  return edits.filter(({ action }) => action === 'remove').length;
}

/** How a finished Run came out, in a few words. */
export function describeResult(run: Run): string {
  if (run.stopped) return 'Stopped';
  if (run.abstained) return 'No answer in the passages';
  const supported = tally(run.sentences, removedCount(run));
  return supported && run.answered === false ? `${supported}; may not answer` : supported;
}

export function describeSource({
  source,
  origin,
  page,
  slide,
  recognised,
}: Pick<Passage, 'source' | 'origin' | 'page' | 'slide' | 'recognised'>): string {
  return [
    source,
    origin,
    page && `page ${page}`,
    slide && `slide ${slide}`,
    recognised && 'recognised from a scan',
  ]
    .filter(Boolean)
    .join(', ');
}

export function describeReading({ files, read, passages }: NonNullable<Run['reading']>): string {
  const whole = `${count(passages, 'passage')} of ${files.join(', ')}`;
  return read < passages
    ? `Only ${read.toLocaleString('en')} of the ${whole} ${read === 1 ? 'was' : 'were'} read (${Math.floor((100 * read) / passages)}%).`
    : `Read in full: ${whole}.`;
}

/** What a reader must know about this answer, beyond its verdicts. */
export function caveats(run: Run): string[] {
  const dropped = run.dropped.map(({ id, title }) => title || id).join('; ');
  const removed = removedCount(run);
  const { attributor } = run.models;
  const [strategy, trace] = traced(run);
  return [
    run.answered === false && describeUnanswered(run.sentences),
    run.searched &&
      `Searched for “${run.searched}”, since the collection lacks the spelling that was typed.`,
    run.stopped && !run.reading && 'Stopped before the answer was finished and checked.',
    run.reading && describeReading(run.reading),
    run.truncated &&
      'The answer was cut off at the length limit; its last sentence may be incomplete.',
    run.abstention === 'no-passages' && 'Nothing in the collection matches the question.',
    run.abstention === 'guess' &&
      'The model wrote a reply that could not be traced to any passage, so it was set aside as a guess.',
    run.abstention === 'unanswered' &&
      'The model’s reply did not answer the question, so it was set aside.',
    removed > 0 &&
      `${count(removed, 'sentence')} that could not be confirmed ${removed > 1 ? 'were' : 'was'} removed.`,
    dropped && `Left out because the model had no room: ${dropped}.`,
    attributor?.stand_in && run.rounds.length > 0 && describeStandIn(attributor.model),
    ...run.warnings,
    ...(strategy?.caveats?.(trace, run) ?? []),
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
  const marked = writeAnswer(run.sentences, (sentence) =>
    [fails(sentence) && verdictWords(sentence), describeDoubt(sentence)]
      .map((words) => (words ? ` (${words})` : ''))
      .join(''),
  );
  const parts = [marked || run.answer, caveats(run).join('\n'), references(run).join('\n')];
  return parts.filter(Boolean).join('\n\n');
}
