// What the two ways of scoring a claim share: with a verifier's heads, and without.

import type { Verifier } from '../ports.ts';
import type { Span } from '../text/sentences.ts';
import type { Evidence } from './evidence.ts';
import type { Exhibit } from './exhibit.ts';
import { listsAgree } from './lists.ts';
import { namesAgree } from './names.ts';
import { negationsAgree } from './negation.ts';
import type { Mismatch } from './verdicts.ts';

export interface Score {
  support: number;
  /** A strong contradiction by evidence on the same subject. */
  conflict: boolean;
  evidence: Evidence[];
  working: string[];
  /** Stretches of the claim. */
  unbacked: Span[];
  mismatch?: Mismatch;
}

// NLI models call much unrelated text a contradiction, so a conflict must be strong and must be
// with evidence in nearly the same words.
export const STRONG_CONTRADICTION = 0.95;
export const SAME_SUBJECT = 0.6;

/** German gives every noun a capital, and a name changes its spelling with the script. */
function readsNames(verifier: Verifier, claim: string, evidence: string): boolean {
  const english = /\b(?:the|of|and|is|are|were|has|by|with)\b/i;
  return (verifier.languages?.length ?? 1) === 1 || (english.test(claim) && english.test(evidence));
}

export function findMismatch(
  claim: string,
  { excerpt, strayFigures, backwards }: Exhibit,
  verifier: Verifier,
): Mismatch | undefined {
  if (strayFigures.length > 0) return 'figure';
  if (backwards) return 'direction';
  if (readsNames(verifier, claim, excerpt) && !namesAgree(claim, excerpt)) return 'name';
  if (!negationsAgree(claim, excerpt)) return 'negation';
  return listsAgree(claim, excerpt) ? undefined : 'list';
}

export function straySpans({ strayFigures }: Exhibit): Span[] {
  return strayFigures.map(({ start, end }) => ({ start, end }));
}
