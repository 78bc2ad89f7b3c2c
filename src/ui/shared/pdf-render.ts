// Draws a page of a stored PDF or picture, and finds some of its text on it.

import type { PDFDocumentProxy } from 'pdfjs-dist';
import { locate } from '../../core/documents/layout/locate.ts';
import { turned } from '../../core/documents/layout/sheet.ts';
import { typeOf } from '../../core/documents/types.ts';
import { Problem } from '../../core/errors.ts';
import type { Box } from '../../core/passage.ts';
import { pdfOpener } from '../../platform/browser/readers.ts';
import { SITE_FOLDER } from '../session/addresses.ts';

/** Of the longer side: sharp when enlarged, and within what phones allow a canvas. */
const PIXELS = 2200;

export interface Drawn {
  /** An object URL, which the caller revokes. */
  image: string;
  width: number;
  height: number;
  find(quotes: readonly string[]): Box[];
  /** Where parts of the page lie in this image, which may be turned so that its text reads across. */
  place(boxes: readonly Box[]): Box[];
}

export interface Paged {
  pages: number;
  draw(number: number): Promise<Drawn>;
  close(): Promise<void>;
}

const openPdf = pdfOpener(SITE_FOLDER);

async function drawPicture(bytes: Uint8Array): Promise<Drawn> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  await image.decode();
  return {
    image: image.src,
    width: image.width,
    height: image.height,
    find: () => [],
    place: (boxes) => [...boxes],
  };
}

async function drawPage(pdf: PDFDocumentProxy, number: number): Promise<Drawn> {
  const { pageOf } = await import('../../core/documents/pdf/pages.ts');
  const [{ sheets, turns }, page] = [await pageOf(pdf, number), await pdf.getPage(number)];
  const rotation = page.rotate + 90 * turns;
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
  const place = (boxes: readonly Box[]): Box[] => boxes.map((box) => turned(box, turns));
  return {
    image: URL.createObjectURL(blob!),
    width,
    height,
    find: (quotes) =>
      place(
        sheets.flatMap((sheet) => locate(sheet, quotes, (text) => ruler.measureText(text).width)),
      ),
    place,
  };
}

/** The caller closes it. */
export async function openStored(bytes: Uint8Array | undefined, name: string): Promise<Paged> {
  if (!bytes)
    throw new Problem(
      'input',
      `${name} itself is not in the Library. Remove it and add it again to see its pages.`,
    );
  if (typeOf(name) === 'picture')
    return { pages: 1, draw: () => drawPicture(bytes), close: () => Promise.resolve() };
  const pdf = await (await openPdf(bytes, true)).promise;
  return {
    pages: pdf.numPages,
    draw: (number) => drawPage(pdf, number),
    close: () => pdf.destroy(),
  };
}
