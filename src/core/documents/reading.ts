// What the readers need from the platform. Node and browsers start pdf.js and Tesseract in different ways.

import type { PDFDocumentLoadingTask } from 'pdfjs-dist';
import type { WorkerOptions } from 'tesseract.js';

/** For every platform: a file's scripts are never run, and nothing is logged. */
export function pdfOptions(pictures: boolean): object {
  return {
    isEvalSupported: false,
    enableXfa: false,
    cMapPacked: true,
    verbosity: 0,
    maxImageSize: pictures ? -1 : 0,
  };
}

/** It takes the bytes over. Text is read many times as fast if no pictures are unpacked. */
export type OpenPdf = (bytes: Uint8Array, pictures: boolean) => Promise<PDFDocumentLoadingTask>;

export type Picture = CanvasImageSource & { width: number; height: number };

export interface Scanner {
  /** Where Tesseract's own files are. Left to itself, it would fetch them from another site. */
  files: Partial<WorkerOptions>;
  canvas(width: number, height: number): Promise<OffscreenCanvas>;
  /** Decodes a PNG or JPEG file, the right way up. */
  decode(bytes: Uint8Array): Promise<Picture>;
}

export interface ReadOptions {
  openPdf: OpenPdf;
  scanner: Scanner;
  /** For a text file, in place of the one that would be detected. */
  encoding?: string;
  /** Counts a PDF's pages as they are read, and then those whose text has to be recognised. */
  onProgress?(done: number, total: number, recognising: boolean): void;
}
