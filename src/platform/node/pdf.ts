// Starts pdf.js in Node, with the character maps that its package brings.

import { createRequire } from 'node:module';
import path from 'node:path';
import { PDF_OPTIONS, type OpenPdf } from '../../core/documents/pdf/pages.ts';

export const openPdf: OpenPdf = async (data) => {
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  const folder = path.dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
  return getDocument({
    data,
    ...PDF_OPTIONS,
    cMapUrl: `${folder}/cmaps/`,
    standardFontDataUrl: `${folder}/standard_fonts/`,
  });
};
