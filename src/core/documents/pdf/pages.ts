// The pieces of text on a PDF's page, and where each stands. Reading and marking both start here.

import type { PDFDocumentLoadingTask, PDFPageProxy } from 'pdfjs-dist';

/** It takes the bytes over. */
export type OpenPdf = (bytes: Uint8Array) => Promise<PDFDocumentLoadingTask>;

/** For every platform: a file's scripts are never run, and nothing is logged. */
export const PDF_OPTIONS = {
  isEvalSupported: false,
  enableXfa: false,
  cMapPacked: true,
  verbosity: 0,
};

/** In points from the top left of the page. `y` is the baseline. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
}

export interface Page {
  /** From 1. */
  number: number;
  height: number;
  pieces: Piece[];
  /** Of the page as it is turned for its text to read across. */
  rotation: number;
  /** Whether its lines run down, and its pieces have been laid on their side. */
  vertical: boolean;
}

const QUARTER = Math.PI / 2;

/** Text that runs across the rest, such as a watermark or a stamp in the margin, is left out. */
export async function pageOf(page: PDFPageProxy): Promise<Page> {
  const items = (await page.getTextContent()).items.flatMap((item) => {
    if (!('str' in item) || !item.str.trim()) return [];
    const [a, b] = item.transform as [number, number];
    const quarters = Math.atan2(b, a) / QUARTER;
    const square = Math.abs(quarters - Math.round(quarters)) < 0.1;
    return [{ ...item, turn: square ? (90 * Math.round(quarters) + 360) % 360 : -1 }];
  });
  const weight = (turn: number): number =>
    items.reduce((sum, item) => sum + (item.turn === turn ? item.str.length : 0), 0);
  const rotation = [0, 90, 180, 270].reduce((a, b) => (weight(b) > weight(a) ? b : a));
  const viewport = page.getViewport({ scale: 1, rotation });
  const kept = items.filter(({ turn }) => turn === rotation || weight(rotation) === 0);
  const vertical = kept.filter(({ dir }) => dir === 'ttb').length > kept.length / 2;
  const pieces = kept.map(({ str, transform, width, height }): Piece => {
    const [, , c, d, e, f] = transform as [number, number, number, number, number, number];
    const [x, y] = viewport.convertToViewportPoint(e, f) as [number, number];
    const size = Math.hypot(c, d) || height || 1;
    // Lines that run down, from the right, are laid on their side.
    return vertical
      ? { text: str, x: y, y: viewport.width - x, width: height, size }
      : { text: str, x, y, width, size };
  });
  return {
    number: page.pageNumber,
    height: vertical ? viewport.width : viewport.height,
    pieces,
    rotation,
    vertical,
  };
}
