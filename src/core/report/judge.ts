// Judges one claim against some passages: the ones given, or the best of many.

import type { Passage } from '../ports.ts';
import { closestPassages, likeliestPassages, recite } from '../verify/recite.ts';
import {
  fails,
  judgeSentence,
  readingsOf,
  type CheckedSentence,
  type Grounds,
} from '../verify/verdicts.ts';
import type { ReadClaim, Statement } from './read/claim.ts';

/** What a claim is judged on, but for the passages. */
export interface Setting extends Omit<Grounds, 'sources'> {
  isOnSubject(this: void, passage: Passage): boolean;
  /** The passage as the verifier is shown it. Offsets into its text stay the same. */
  asRead(this: void, passage: Passage): Passage;
}

function groundsOf(passages: readonly Passage[], setting: Setting): Grounds<Passage> {
  return { ...setting, sources: passages.map(setting.asRead) };
}

/** A verdict, and the passages that its numbers count. */
export interface Outcome {
  sentence: CheckedSentence;
  passages: readonly Passage[];
}

function uncited(text: string): CheckedSentence {
  return { text, citations: [], support: 0, evidence: [], verdict: 'uncited' };
}

export function withNone(text: string): Outcome {
  return { sentence: uncited(text), passages: [] };
}

/** Against all of them together. */
export async function against(
  text: string,
  passages: readonly Passage[],
  setting: Setting,
): Promise<Outcome> {
  const citations = passages.map((_, i) => i + 1);
  return {
    sentence: await judgeSentence({ text, citations }, groundsOf(passages, setting)),
    passages,
  };
}

/** With fewer passages, if some add nothing. */
export async function trimmed({ sentence, passages }: Outcome, setting: Setting): Promise<Outcome> {
  return { sentence: await recite(sentence, groundsOf(passages, setting)), passages };
}

/** What it is judged against if nothing supports it: no passage, those on its subject, or the likeliest at any rate. */
export type Otherwise = 'nothing' | 'closest' | 'likeliest';

/** Against those among them that support it. */
export async function among(
  text: string,
  passages: readonly Passage[],
  setting: Setting,
  otherwise: Otherwise,
): Promise<Outcome> {
  const grounds = groundsOf(passages, setting);
  const found = await recite(uncited(text), grounds);
  if (!fails(found) || otherwise === 'nothing') return { sentence: found, passages };
  const closest = closestPassages(found, grounds);
  const citations =
    closest.length > 0 || otherwise === 'closest'
      ? closest
      : likeliestPassages(readingsOf(text, grounds)[0]!, grounds.sources);
  return { sentence: await judgeSentence({ text, citations }, grounds), passages };
}

export function citedBy({ sentence, passages }: Outcome): Passage[] {
  return sentence.citations.map((n) => passages[n - 1]!);
}

const WORST_FIRST = ['contradicted', 'unconfirmed', 'uncited', 'supported'];

/** One verdict from those on its statements, which is the worst of them. `numberOf` numbers a passage in the report. */
export function combined(
  { text, statements }: Pick<ReadClaim, 'text' | 'statements'>,
  outcomes: readonly Outcome[],
  numberOf: (passage: Passage) => number,
): CheckedSentence {
  const all = outcomes.map(({ sentence }) => sentence);
  const worst = all.toSorted(
    (a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict),
  )[0]!;
  const citations = [...new Set(outcomes.flatMap(citedBy).map(numberOf))].sort((a, b) => a - b);
  // A failure is explained by the statements that failed.
  const telling = outcomes.filter(({ sentence }) => fails(sentence) === fails(worst));
  const evidence = new Map<string, CheckedSentence['evidence'][number]>();
  for (const { sentence, passages } of telling.some((one) => one.sentence.evidence.length > 0)
    ? telling
    : outcomes) {
    for (const one of sentence.evidence) {
      const passage = numberOf(passages[one.passage - 1]!);
      const known = evidence.get(`${passage} ${one.start}`);
      const cells = one.cells && [
        ...new Map(
          [...(known?.cells ?? []), ...one.cells].map((cell) => [cell.start, cell]),
        ).values(),
      ];
      const reads = one.reads && [...new Set([known?.reads ?? one.reads, one.reads])].join(' ');
      evidence.set(`${passage} ${one.start}`, {
        ...one,
        passage,
        ...(cells && { cells }),
        ...(reads && { reads }),
      });
    }
  }
  const marksOf = (
    sentence: CheckedSentence,
    { start, end, text: said }: Statement,
  ): { start: number; end: number }[] => {
    const isOwnWords = text.slice(start + 1, end).startsWith(said.slice(1, -1));
    if (!isOwnWords) return fails(sentence) ? [{ start, end }] : [];
    return (sentence.unbacked ?? []).map((span) => ({
      start: start + span.start,
      end: Math.min(end, start + span.end),
    }));
  };
  const unbacked = [
    ...new Map(
      all
        .flatMap((sentence, i) => marksOf(sentence, statements[i]!))
        .map((span) => [span.start, span]),
    ).values(),
  ];
  const read = telling.map(({ sentence }) => sentence.read_as ?? sentence.text).join(' ');
  const [doubtful, working] = (['doubtful', 'working'] as const).map((name) => [
    ...new Set(all.flatMap((one) => one[name] ?? [])),
  ]) as [string[], string[]];
  return {
    text,
    citations,
    support: Math.min(...all.map(({ support }) => support)),
    verdict: worst.verdict === 'uncited' && citations.length > 0 ? 'unconfirmed' : worst.verdict,
    evidence: [...evidence.values()].sort((a, b) => a.passage - b.passage || a.start - b.start),
    ...(read !== text && citations.length > 0 && { read_as: read }),
    ...(worst.mismatch && { mismatch: worst.mismatch }),
    ...(doubtful.length > 0 && { doubtful }),
    ...(unbacked.length > 0 && citations.length > 0 && { unbacked }),
    ...(working.length > 0 && { working }),
  };
}
