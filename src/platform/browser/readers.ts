// Starts pdf.js and Tesseract in a page or a worker, with their files from this site alone.

import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import type { PDFWorker } from 'pdfjs-dist';
import { pdfOptions, type OpenPdf, type ReadOptions } from '../../core/documents/reading.ts';
import { missingCode } from '../../core/errors.ts';

interface Surface {
  canvas: OffscreenCanvas;
  context: OffscreenCanvasRenderingContext2D | null;
}

/** pdf.js makes its canvases, fonts and colour filters in the document, and a worker has none. */
const WITHOUT_DOCUMENT = {
  disableFontFace: true,
  CanvasFactory: class {
    create(width: number, height: number): Surface {
      const canvas = new OffscreenCanvas(width, height);
      return { canvas, context: canvas.getContext('2d', { willReadFrequently: true }) };
    }
    reset({ canvas }: Surface, width: number, height: number): void {
      Object.assign(canvas, { width, height });
    }
    destroy(surface: Surface): void {
      this.reset(surface, 0, 0);
    }
  },
  FilterFactory: class {
    addFilter = (): string => 'none';
    addHCMFilter = this.addFilter;
    addAlphaFilter = this.addFilter;
    addLuminosityFilter = this.addFilter;
    destroy(): void {}
  },
};

/** `site` is the address of the site's folder. */
export function pdfOpener(site: string): OpenPdf {
  let started: { worker: PDFWorker; failed: Promise<never> } | undefined;
  return async (data, pictures) => {
    const { getDocument, PDFWorker } = await import('pdfjs-dist/legacy/build/pdf.mjs');
    if (!started) {
      const port = new Worker(workerUrl, { type: 'module' });
      const failed = new Promise<never>((_, reject) => {
        port.addEventListener('error', () => {
          started = undefined;
          reject(missingCode());
        });
      });
      started = { worker: PDFWorker.create({ port, verbosity: 0 }), failed };
    }
    const { worker, failed } = started;
    const task = getDocument({
      data,
      worker,
      ...pdfOptions(pictures),
      ...(typeof document === 'undefined' && WITHOUT_DOCUMENT),
      useWorkerFetch: true,
      cMapUrl: `${site}pdf/cmaps/`,
      standardFontDataUrl: `${site}pdf/standard_fonts/`,
      wasmUrl: `${site}pdf/wasm/`,
    });
    await Promise.race([failed, task.promise.catch(() => undefined)]);
    return task;
  };
}

export function browserReaders(site: string): ReadOptions {
  return {
    openPdf: pdfOpener(site),
    scanner: {
      files: {
        workerPath: `${site}ocr/worker.min.js`,
        corePath: `${site}ocr/tesseract-core-simd-lstm.wasm.js`,
        langPath: `${site}ocr`,
        workerBlobURL: false,
      },
      canvas: (width, height) => Promise.resolve(new OffscreenCanvas(width, height)),
      decode: (bytes) => createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>])),
    },
  };
}
