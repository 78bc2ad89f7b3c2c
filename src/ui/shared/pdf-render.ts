// Draws a page of a stored PDF, and finds some of its text on it.

import type { PDFDocumentProxy } from 'pdfjs-dist';
import { locate, type Box } from '../../core/documents/pdf/locate.ts';
import { pageOf } from '../../core/documents/pdf/pages.ts';
import { Problem } from '../../core/errors.ts';
import { collectionStore } from '../../platform/browser/collection-store.ts';
import { pdfOpener } from '../../platform/browser/pdf.ts';
import { PDF_FOLDER } from '../session/addresses.ts';

/** Of the longer side: sharp when enlarged, and within what phones allow a canvas. */
const PIXELS = 2200;

export interface Drawn {
  /** An object URL, which the caller revokes. */
  image: string;
  width: number;
  height: number;
  find(quotes: readonly string[]): Box[];
}

const openPdf = pdfOpener(PDF_FOLDER);

/** The caller destroys it. */
export async function openStored(collection: string, name: string): Promise<PDFDocumentProxy> {
  const bytes = await collectionStore.original(collection, name);
  if (!bytes)
    throw new Problem(
      'input',
      `${name} itself is not in the Library. Remove it and add it again to see its pages.`,
    );
  return (await openPdf(bytes)).promise;
}

export async function drawPage(pdf: PDFDocumentProxy, number: number): Promise<Drawn> {
  const page = await pdf.getPage(number);
  const { pieces, rotation: turned, vertical } = await pageOf(page);
  const rotation = pieces.length === 0 ? page.rotate : turned;
  const { width, height } = page.getViewport({ scale: 1, rotation });
  const viewport = page.getViewport({ scale: PIXELS / Math.max(width, height), rotation });
  const canvas = Object.assign(document.createElement('canvas'), {
    width: viewport.width,
    height: viewport.height,
  });
  await page.render({ canvas, viewport }).promise;
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));

  const ruler = document.createElement('canvas').getContext('2d')!;
  ruler.font = '16px "Times New Roman", serif';
  const upright = ({ x, y, width: length, height: across }: Box): Box => ({
    x: width - y - 1.25 * across,
    y: x,
    width: across,
    height: length,
  });
  return {
    image: URL.createObjectURL(blob!),
    width,
    height,
    find: (quotes) =>
      locate(pieces, quotes, (text) => ruler.measureText(text).width).map((box) =>
        vertical ? upright(box) : box,
      ),
  };
}
