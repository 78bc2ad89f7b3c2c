// A checked report as a spreadsheet, with a row for each claim.

import { writeCsv } from '../../text/csv.ts';
import { describeSuggestion, originOf, quotesOf, reasonOf } from '../describe.ts';
import { standing, type Report } from '../model.ts';

const COLUMNS =
  'line column report_page claim verdict support checked_by_me cites missing source page evidence reason suggestion'.split(
    ' ',
  );

export function csvOf(report: Report): string {
  const rows = report.claims.flatMap((claim) => {
    const { line, column, page, text, byMe = false, finding, accepted } = claim;
    const own = { line, column, report_page: page, claim: text, checked_by_me: byMe };
    const sentence = standing(claim);
    if (!sentence) return { ...own, verdict: 'not checked' };
    if (sentence.verdict === 'no-claim') return [];
    const { verdict, support, cites } = sentence;
    const quotes = quotesOf(sentence, report);
    const origins = quotes.map(({ passage }) => originOf(passage, report));
    const list = (values: readonly unknown[]): string =>
      [...new Set(values.filter(Boolean))].join('; ');
    return {
      ...own,
      verdict,
      support,
      cites: list(cites.map(({ label }) => label)),
      missing: list(cites.map(({ label, source }) => !source && label)),
      source: list(origins.map(({ source }) => source)),
      page: list(origins.map((origin) => origin.page)),
      evidence: quotes.map((quote) => quote.text).join('\n'),
      reason: reasonOf(sentence),
      suggestion: accepted ? '' : describeSuggestion(finding!),
    };
  });
  return writeCsv(rows, COLUMNS);
}
