// A checked report in plain words, the same on the page, in the terminal and in every export.

import { sourceNameOf } from '../passage.ts';
import type { Passage } from '../ports.ts';
import { count } from '../text/units.ts';
import { explain } from '../verify/report.ts';
import { fails, verdictWords } from '../verify/verdicts.ts';
import {
  canAccept,
  standing,
  type Cite,
  type Finding,
  type Judged,
  type Named,
  type Report,
} from './model.ts';

export const BY_ME = 'Checked by me';

export interface Counts {
  /** Those still to be checked are among them. */
  claims: number;
  supported: number;
  /** Not supported, but the person vouches for them. */
  byMe: number;
  /** Not supported as written, but their suggestion is. */
  mendable: number;
  unchecked: number;
}

export function countsOf({ claims: all }: Pick<Report, 'claims'>): Counts {
  const claims = all.filter((claim) => standing(claim)?.verdict !== 'no-claim');
  const checked = claims.filter(({ finding }) => finding);
  const failed = checked.filter((claim) => fails(standing(claim)!));
  return {
    claims: claims.length,
    supported: checked.length - failed.length,
    byMe: failed.filter(({ byMe }) => byMe).length,
    mendable: failed.filter(canAccept).length,
    unchecked: claims.length - checked.length,
  };
}

export function summaryOf(report: Pick<Report, 'claims'>): string {
  const { claims, supported, byMe, unchecked } = countsOf(report);
  if (claims === 0) return 'No claims';
  return [
    `${supported} of ${count(claims, 'claim')} supported`,
    byMe > 0 && `${byMe} checked by me`,
    unchecked > 0 && `${unchecked} not checked yet`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Whether nothing that it cites could be read. */
function lacksSources({ cites, citations, verdict }: Judged): boolean {
  return (
    verdict === 'unconfirmed' &&
    citations.length === 0 &&
    cites.length > 0 &&
    cites.every(({ source }) => !source)
  );
}

export function verdictOf(sentence: Judged): string {
  return lacksSources(sentence) ? 'Source missing' : verdictWords(sentence);
}

function labelsOf(cites: readonly Cite[]): string {
  const labels = [...new Set(cites.map(({ label }) => label))];
  return labels.every((label) => /^\[.*\]$/.test(label))
    ? labels.join('')
    : new Intl.ListFormat('en-GB').format(labels);
}

/** What a reader needs beside the verdict to follow it. Often nothing. */
export function reasonOf(sentence: Judged): string {
  const missing = sentence.cites.filter(({ source }) => !source);
  if (missing.length === 0 || sentence.verdict === 'no-claim') return explain(sentence);
  const unread = `${labelsOf(missing)} ${missing.length > 1 ? 'were' : 'was'} not supplied, and so not read.`;
  return lacksSources(sentence) ? unread : `${explain(sentence)} ${unread}`.trim();
}

export function describeSuggestion({ sentence, suggestion }: Finding): string {
  if (!suggestion) return '';
  const supplied = suggestion.cites.filter(({ source }) => source);
  const [cites, one] = [labelsOf(supplied), supplied.length === 1];
  if (suggestion.verdict === 'contradicted') return `${cites} ${one ? 'says' : 'say'} otherwise.`;
  if (suggestion.verdict !== 'supported')
    return `${cites} ${one ? 'comes' : 'come'} closest, without confirming it.`;
  const idle = sentence.cites.filter(
    ({ source }) => source && !supplied.some((kept) => kept.source === source),
  );
  if (sentence.verdict !== 'supported')
    return `${cites} ${one ? 'supports it' : 'support it together'}.`;
  return idle.length > 0
    ? `${labelsOf(idle)} ${idle.length === 1 ? 'adds' : 'add'} nothing: ${cites} is enough.`
    : `Cite ${cites}.`;
}

export function missingIn({ references }: Pick<Report, 'references'>): Named[] {
  return references.filter(({ source }) => !source);
}

export function describeReference({ label, text }: Named): string {
  return text.startsWith(label) ? text : `${label} ${text}`.trim();
}

/** Where a passage is from: the report's own label for its source, if it has one, and the source's name. */
export function originOf(
  passage: Passage,
  { references }: Pick<Report, 'references'>,
): { label: string; source: string; page?: number } {
  const name = sourceNameOf(passage);
  const { label = '' } = references.find(({ source }) => source === name) ?? {};
  const isFile = name === passage.source;
  return {
    label: /^\[/.test(label) ? label : '',
    source: isFile ? name : passage.title || name,
    page: passage.page ?? passage.slide,
  };
}

export function describeOrigin(passage: Passage, report: Pick<Report, 'references'>): string {
  const { label, source, page } = originOf(passage, report);
  return `${label} ${source}${page ? `, ${passage.slide ? 'slide' : 'page'} ${page}` : ''}`.trim();
}

export function quotesOf(
  { evidence }: Judged,
  { passages }: Pick<Report, 'passages'>,
): { number: number; passage: Passage; text: string }[] {
  return evidence.map(({ passage: number, start, end, reads }) => {
    const passage = passages[number - 1]!;
    return { number, passage, text: reads ?? passage.text.slice(start, end).replace(/\s+/g, ' ') };
  });
}
