// Starts pdf.js in a page or a worker, with character maps and fonts from this site alone.

import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import type { PDFWorker } from 'pdfjs-dist';
import { PDF_OPTIONS, type OpenPdf } from '../../core/documents/pdf/pages.ts';
import { Problem } from '../../core/errors.ts';

/** `folder` is the address of the site's `pdf/`. */
export function pdfOpener(folder: string): OpenPdf {
  let started: { worker: PDFWorker; failed: Promise<never> } | undefined;
  return async (data) => {
    const { getDocument, PDFWorker } = await import('pdfjs-dist/legacy/build/pdf.mjs');
    if (!started) {
      const port = new Worker(workerUrl, { type: 'module' });
      const failed = new Promise<never>((_, reject) => {
        port.addEventListener('error', () => {
          started = undefined;
          reject(
            new Problem(
              'download',
              'The PDF reader could not be loaded. Check the connection and try again.',
            ),
          );
        });
      });
      started = { worker: PDFWorker.create({ port, verbosity: 0 }), failed };
    }
    const { worker, failed } = started;
    const task = getDocument({
      data,
      worker,
      ...PDF_OPTIONS,
      useWorkerFetch: true,
      cMapUrl: `${folder}cmaps/`,
      standardFontDataUrl: `${folder}standard_fonts/`,
      wasmUrl: `${folder}wasm/`,
    });
    await Promise.race([failed, task.promise.catch(() => undefined)]);
    return task;
  };
}
