// How a report is shown, in the page and in its HTML file alike.

import type { Claim, Part, Piece } from '../model.ts';

/** `cells` are a row's, or a sentence's one. The accepted citations take the place of the last that it had. */
export function piecesNow(
  cells: readonly (readonly Piece[])[],
  { accepted, finding }: Claim,
): Piece[][] {
  const now = cells.map((pieces) => [...pieces]);
  if (!accepted || !finding?.suggestion) return now;
  const labels = [...new Set(finding.suggestion.cites.map(({ label }) => label))];
  const text = labels.map((label) => (label.startsWith('[') ? label : `[${label}]`)).join('');
  const last = now.flat().findLast(({ cites }) => cites);
  if (!last) {
    now.findLast((pieces) => pieces.length > 0)?.push({ text: ` ${text}`, cites: labels });
    return now;
  }
  return now.map((pieces) =>
    pieces.flatMap((piece) =>
      piece === last ? { text, cites: labels } : piece.cites ? [] : piece,
    ),
  );
}

/** How many columns a table needs. A row may have more cells than the header. */
export function widthOf({ head, rows }: Extract<Part, { kind: 'table' }>): number {
  return rows.reduce((most, { cells }) => Math.max(most, cells.length), head.length);
}
