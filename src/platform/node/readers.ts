// Starts pdf.js and Tesseract in Node, with the files that their packages bring.

import { createRequire } from 'node:module';
import path from 'node:path';
import { pdfOptions, type Picture, type ReadOptions } from '../../core/documents/reading.ts';

export function packageFolder(name: string): string {
  return path.dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
}

/** The smaller of Tesseract's two models of English, which is all that its current engine reads. */
export function languageFolder(): string {
  return path.join(packageFolder('@tesseract.js-data/eng'), '4.0.0_best_int');
}

export function nodeReaders(): ReadOptions {
  return {
    async openPdf(data, pictures) {
      const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
      const folder = packageFolder('pdfjs-dist');
      return getDocument({
        data,
        ...pdfOptions(pictures),
        cMapUrl: `${folder}/cmaps/`,
        standardFontDataUrl: `${folder}/standard_fonts/`,
        wasmUrl: `${folder}/wasm/`,
      });
    },
    scanner: {
      files: { langPath: languageFolder() },
      canvas: async (width, height) =>
        (await import('@napi-rs/canvas')).createCanvas(width, height) as unknown as OffscreenCanvas,
      decode: async (bytes) =>
        (await (await import('@napi-rs/canvas')).loadImage(bytes)) as unknown as Picture,
    },
  };
}
