// Reads a PDF: its own text where it has some, and by recognition where a page is only a picture.

import type { PDFDocumentLoadingTask, PDFDocumentProxy } from 'pdfjs-dist';
import { messageOf, Problem } from '../../errors.ts';
import { count } from '../../text/units.ts';
import { Layout } from '../layout/blocks.ts';
import type { Sheet } from '../layout/sheet.ts';
import { MAX_PAGES } from '../limits.ts';
import type { Outline } from '../outline.ts';
import type { Picture, ReadOptions, Scanner } from '../reading.ts';
import { LEGIBLE_PIXELS, RECOGNISED, Recogniser, UNRECOGNISED } from '../scan/recognise.ts';
import { pageOf, type Page } from './pages.ts';

/** A scanner's stamp, a page number or an exhibit's label has fewer characters. */
const MAX_STAMP = 250;
/** The share of a page that a scan covers at least. */
const LEAST_PICTURED = 0.25;
/** A page with no text and this many shapes has its letters as outlines. */
const LEAST_SHAPES = 30;

function textOf(sheets: readonly Sheet[]): string {
  return sheets.flatMap(({ pieces }) => pieces.map(({ text }) => text)).join('');
}

/** A font with no map of its letters gives control codes, private characters or strings of signs. */
function isJunk({ sheets }: Page): boolean {
  const text = textOf(sheets).replace(/[\s\uf0a7\uf0b7$%()—–☐☒-]|([._…·=])\1{2,}/g, '');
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

export async function pictureOfPage(
  pdf: PDFDocumentProxy,
  number: number,
  scanner: Scanner,
  pixels?: number,
): Promise<Picture> {
  const page = await pdf.getPage(number);
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({
    scale: (pixels ?? LEGIBLE_PIXELS) / Math.max(width, height),
  });
  const canvas = await scanner.canvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
  await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport }).promise;
  page.cleanup();
  return canvas;
}

class Reading {
  readonly #layout = new Layout();
  readonly #tasks = new Map<boolean, Promise<PDFDocumentLoadingTask>>();
  /** The pages to recognise, each with any sound text of its own, which stands if recognition finds no more. */
  readonly #scans = new Map<number, Sheet[]>();
  readonly #pages = {
    recognised: [] as number[],
    illegible: [] as number[],
    broken: [] as number[],
  };
  #hasText = false;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly outline: Outline,
    private readonly options: ReadOptions,
  ) {}

  async #open(pictures: boolean): Promise<PDFDocumentProxy> {
    if (!this.#tasks.has(pictures))
      this.#tasks.set(pictures, this.options.openPdf(new Uint8Array(this.bytes), pictures));
    return (await this.#tasks.get(pictures)!).promise.catch((error: unknown) => {
      throw (error as Error).name === 'PasswordException'
        ? this.outline.refusal(
            'is encrypted with a password. Open it, and save or print a copy without one',
          )
        : this.outline.refusal(
            `is damaged (${messageOf(error).replace(/\.$/, '')}). Download or export it again`,
          );
    });
  }

  #keep(sheets: readonly Sheet[]): void {
    for (const sheet of sheets) this.#layout.add(sheet);
    this.#hasText ||= sheets.length > 0;
  }

  async #readPage(number: number): Promise<void> {
    let page = await pageOf(await this.#open(false), number);
    const sparse = ({ sheets }: Page): boolean =>
      textOf(sheets).length < MAX_STAMP && !sheets[0]?.recognised;
    // Only the pictures can tell a scan from an empty page, and white words on a photograph from hidden ones.
    if (sparse(page) || page.hidden > 0) page = await pageOf(await this.#open(true), number);
    for (const what of ['hidden', 'struck', 'comments'] as const)
      this.outline.leaveOut(what, page[what]);
    const isScan =
      sparse(page) &&
      (page.pictured > LEAST_PICTURED ||
        (page.sheets.length === 0 && (page.pictured > 0 || page.shapes > LEAST_SHAPES)));
    if (isJunk(page)) this.#scans.set(number, []);
    else if (isScan) this.#scans.set(number, page.sheets);
    else this.#keep(page.sheets);
  }

  async readText(): Promise<void> {
    const { numPages } = await this.#open(false);
    if (numPages > MAX_PAGES)
      throw this.outline.refusal(
        `is over the limit of ${count(MAX_PAGES, 'page')}. Split it into smaller files`,
      );
    for (let number = 1; number <= numPages; number++) {
      await this.#readPage(number).catch((error: unknown) => {
        if (error instanceof Problem) throw error;
        this.#pages.broken.push(number);
      });
      this.options.onProgress?.(number, numPages, false);
    }
  }

  async readScans(): Promise<void> {
    const { scanner, onProgress } = this.options;
    const recogniser = new Recogniser(scanner);
    const stamps: Sheet[] = [];
    try {
      for (const [done, [number, own]] of [...this.#scans].entries()) {
        onProgress?.(done, this.#scans.size, true);
        const sheet = await recogniser.read(
          await pictureOfPage(await this.#open(true), number, scanner),
          number,
        );
        const gained = sheet && textOf([sheet]).length > 1.2 * textOf(own).length + 5;
        if (gained) this.#keep([sheet]);
        else stamps.push(...own);
        this.#pages[gained ? 'recognised' : 'illegible'].push(number);
      }
      if (this.#scans.size > 0) onProgress?.(this.#scans.size, this.#scans.size, true);
    } finally {
      await recogniser.close();
    }
    // The same words on every page of pictures are a stamp, and no document.
    const differ = new Set(stamps.map((sheet) => textOf([sheet]).replace(/\d/g, ''))).size > 1;
    if (this.#hasText || differ || stamps.length === 1) this.#keep(stamps);
  }

  finish(): void {
    const { outline } = this;
    const { recognised, illegible, broken } = this.#pages;
    if (!this.#hasText && illegible.length > 0)
      throw outline.refusal(
        `has only pictures, or text that comes out as nonsense. ${UNRECOGNISED}`,
      );
    if (!this.#hasText && broken.length > 0)
      throw outline.refusal('has damaged content. Download or export it again');
    if (recognised.length > 0) outline.warn(`The text of ${listed(recognised)} ${RECOGNISED}`);
    if (illegible.length > 0)
      outline.warn(`No text could be recognised in the pictures on ${listed(illegible)}.`);
    if (broken.length > 0)
      outline.warn(`The content of ${listed(broken)} is damaged, and left out.`);
    this.#layout.writeTo(outline);
  }

  async close(): Promise<void> {
    for (const task of this.#tasks.values())
      await task.then(
        (opened) => opened.destroy(),
        () => undefined,
      );
  }
}

export async function readPdf(
  bytes: Uint8Array,
  outline: Outline,
  options: ReadOptions,
): Promise<void> {
  const reading = new Reading(bytes, outline, options);
  try {
    await reading.readText();
    await reading.readScans();
  } finally {
    await reading.close();
  }
  reading.finish();
}
