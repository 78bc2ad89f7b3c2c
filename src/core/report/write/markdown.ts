// Gives a report back as its own Markdown.

import type { Claim, Report } from '../model.ts';

/** Plain words, so written that Markdown shows them as they are. Square brackets may be citations, and stay. */
export function escaped(text: string): string {
  return text.replace(
    /[\\*`]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[a-z/!])|&(?=#?\w+;)|~(?=~)/giu,
    '\\$&',
  );
}

/** From `from` to `to`, with the citations that were accepted for these claims. */
function edited(markdown: string, claims: readonly Claim[], from: number, to: number): string {
  let [text, at] = ['', from];
  for (const { start, accepted, finding } of claims) {
    for (const edit of accepted ? (finding?.edits ?? []) : []) {
      text += markdown.slice(at, start + edit.start) + edit.text;
      at = Math.max(at, start + edit.end);
    }
  }
  return text + markdown.slice(at, to);
}

/** Every other character is as it came. */
export function writeMarkdown({ markdown, claims }: Pick<Report, 'markdown' | 'claims'>): string {
  return edited(markdown, claims, 0, markdown.length);
}

export function markdownOfClaim({ markdown }: Pick<Report, 'markdown'>, claim: Claim): string {
  return edited(markdown, [claim], claim.start, claim.end);
}

/** The report's Markdown with one claim in other words. */
export function withClaimAs(
  { markdown }: Pick<Report, 'markdown'>,
  { start, end }: Claim,
  text: string,
): string {
  return markdown.slice(0, start) + text + markdown.slice(end);
}
