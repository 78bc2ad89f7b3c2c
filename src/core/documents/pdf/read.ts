// Reads a PDF into sections, each within one page, and says which pages gave no text.

import { messageOf, Problem } from '../../errors.ts';
import { count } from '../../text/units.ts';
import type { Section } from '../chunk.ts';
import { MAX_PAGES } from '../limits.ts';
import type { ReadOptions } from '../read.ts';
import { inReadingOrder } from './columns.ts';
import { withoutMargins, type Sheet } from './margins.ts';
import { pageOf, type Piece } from './pages.ts';
import { sectionsOf } from './paragraphs.ts';
import { rowsOf, usualSize } from './rows.ts';

const FAULTS = {
  blank: 'no text, as a scan has none',
  junk: 'text that comes out as nonsense, because the fonts do not say which letters they draw',
  broken: 'damaged content',
};
type Fault = keyof typeof FAULTS;
const REMEDY = 'Run it through text recognition (OCR), or export it again from its source';

/** A font with no map of its letters gives control codes, private characters or strings of signs. */
function isJunk(pieces: readonly Piece[]): boolean {
  const text = pieces
    .map((piece) => piece.text)
    .join('')
    .replace(/[\s\uf0a7\uf0b7]|([._…·=-])\1{2,}/g, '');
  const share = (pattern: RegExp): number => (text.match(pattern)?.length ?? 0) / text.length;
  return (
    share(/[\p{Cc}\p{Co}\p{Cn}\ufffd]/gu) > 0.1 ||
    (text.length >= 20 && share(/[\p{L}\p{M}\p{N}.,]/gu) < 0.55)
  );
}

function listed(pages: readonly number[]): string {
  const more = pages.length > 8 ? ` and ${pages.length - 8} more` : '';
  return `page${pages.length > 1 ? 's' : ''} ${pages.slice(0, 8).join(', ')}${more}`;
}

export async function readPdf(
  bytes: Uint8Array,
  name: string,
  { openPdf, onProgress }: ReadOptions,
  warnings: string[],
): Promise<Section[]> {
  const fail = (cause: string): Problem => new Problem('input', `${name} ${cause}.`);
  const task = await openPdf(new Uint8Array(bytes));
  const sheets: Sheet[] = [];
  const faults = new Map<Fault, number[]>();
  try {
    const pdf = await task.promise.catch((error: unknown) => {
      throw (error as Error).name === 'PasswordException'
        ? fail('is encrypted with a password. Open it, and save or print a copy without one')
        : fail(`is damaged (${messageOf(error).replace(/\.$/, '')}). Download or export it again`);
    });
    if (pdf.numPages > MAX_PAGES)
      throw fail(`is over the limit of ${count(MAX_PAGES, 'page')}. Split it into smaller files`);
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf
        .getPage(number)
        .then((proxy) => pageOf(proxy).finally(() => proxy.cleanup()))
        .catch(() => null);
      const fault = !page
        ? 'broken'
        : page.pieces.length === 0
          ? 'blank'
          : isJunk(page.pieces) && 'junk';
      if (fault) faults.set(fault, [...(faults.get(fault) ?? []), number]);
      else sheets.push({ number, height: page!.height, rows: rowsOf(page!.pieces) });
      onProgress?.(number, pdf.numPages);
    }
  } finally {
    await task.destroy();
  }

  if (sheets.length === 0)
    throw fail(
      `has ${FAULTS[faults.has('junk') ? 'junk' : faults.has('broken') ? 'broken' : 'blank']}. ${REMEDY}`,
    );
  for (const [fault, pages] of faults)
    warnings.push(
      `${name}: ${listed(pages)} ${pages.length > 1 ? 'have' : 'has'} ${FAULTS[fault]}, and ${pages.length > 1 ? 'are' : 'is'} left out.`,
    );
  const body = usualSize(sheets.flatMap(({ rows }) => rows.flat()));
  const blocks = withoutMargins(sheets, body).flatMap(({ number, rows }) =>
    inReadingOrder(rows).map((block) => ({ page: number, rows: block })),
  );
  return sectionsOf(blocks, body);
}
