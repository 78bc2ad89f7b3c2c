// Reads a claim with the headings and lead-ins that it stands under. Judged alone, "Up to 1200 mg a day"
// is confirmed by any medicine of which that is true. English only.

import { terms } from '../text/words.ts';

/** Words that tell how a text is arranged, and not what it is about. */
const ARRANGING = new Set(
  terms(`summary summarise summarize overview introduction conclusion background context key main major
  important notable brief short quick detailed details point finding fact highlight takeaway note
  glance bottom line executive report answer question here below above following follows list
  include table figure section part step chapter appendix general other additional more further
  information provided given based according passage source document text sure certainly few several
  need know tl dr comparison compare versus vs analysis discussion result`),
);

function withoutNumbering(heading: string): string {
  return heading
    .replace(/^[^\p{L}\p{N}]+|[\s:：.]+$/gu, '')
    .replace(
      /^(?:(?:step|part|section|chapter|table|figure) \d+(?:\.\d+)*[.:)]?|\d{1,2}(?:\.\d+)+\.?|\d{1,2}[.)]|[IVX]+\.)(?: +|$)/i,
      '',
    );
}

/**
 * @example
 * inContext('Up to 1200 mg a day.', ['Overview', '2. Ibuprofen']); // 'Ibuprofen: Up to 1200 mg a day.'
 */
export function inContext(claim: string, context: readonly string[]): string {
  const said = new Set(terms(claim));
  const kept: string[] = [];
  for (const heading of context.map(withoutNumbering).reverse()) {
    const fresh = terms(heading).filter((term) => !said.has(term) && !ARRANGING.has(term));
    if (fresh.length > 0) kept.unshift(heading);
    for (const term of fresh) said.add(term);
  }
  return [...kept, claim].join(': ');
}
