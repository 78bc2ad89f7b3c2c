// Recognises the words in a picture with Tesseract, which is loaded only when there is one to read.

import type { Line, Worker } from 'tesseract.js';
import { messageOf, Problem } from '../../errors.ts';
import { median, type Piece, type Sheet } from '../layout/sheet.ts';
import type { Picture, Scanner } from '../reading.ts';
import { greyOf, hasInk, liftRules, removeSpecks, tiltOf, type Grey } from './clean.ts';

/** Of a page's longer side: about 300 dots an inch. */
export const LEGIBLE_PIXELS = 3300;
const MAX_ZOOM = 3;
/** Tesseract's confidence, from 0 to 100. A figure below this is doubtful. bench/documents/scans.ts measures it. */
const SURE = 90;
/** A page that is read with less is a photograph, handwriting or another script. */
const LEGIBLE_PAGE = 60;
/** The sheet is given the size of a printed page, in points, since layout's measures are made for one. */
const POINTS = 792;

/** It would print remarks of its own. */
const QUIET = 'debug_file /dev/null\n';

/** They finish a message about the text, and about a failure. */
export const RECOGNISED = 'was recognised in a picture, and may have mistakes.';
export const UNRECOGNISED =
  'Recognition reads only printed English. Use a sharper scan, or a copy with its own text';

/** Tesseract makes words out of any mark. A line of print has some word that it is sure of. */
function isPrint({ words }: Line): boolean {
  return words.some(
    ({ text, confidence }) => confidence >= LEGIBLE_PAGE && /[\p{L}\d]{2}|\d/u.test(text),
  );
}

function piecesOf({ baseline, rowAttributes, words }: Line, scale: number): Piece[] {
  return words.flatMap(({ text: read, bbox, confidence }, i): Piece[] => {
    const next = words[i + 1];
    const apart = (next?.bbox.x0 ?? Infinity) - bbox.x1 > rowAttributes.rowHeight;
    // A dollar sign that stands apart from its figure has nothing to be told from an S by.
    const text =
      apart && /^[Ss§$]{1,2}$/.test(read) && /^\(?\d/.test(next?.text ?? '') ? '$' : read.trim();
    if (!text || (/^[^\p{L}\p{N}\p{Sc}()%&–—-]+$/u.test(text) && confidence < SURE)) return [];
    // A figure may also have been read as letters, as "1O5".
    const figure = confidence < SURE && /[\p{L}\d.,]*\d(?:[\p{L}\d.,]*[\p{L}\d])?/u.exec(text)?.[0];
    return [
      {
        text,
        x: scale * bbox.x0,
        y: (scale * (baseline.y0 + baseline.y1)) / 2,
        width: scale * (bbox.x1 - bbox.x0),
        size: scale * rowAttributes.rowHeight,
        spaced: !apart,
        ...(figure && { doubtful: [figure] }),
      },
    ];
  });
}

/** As a PNM file, which Tesseract opens with no unpacking. */
function fileOf({ pixels, width, height }: Grey): Uint8Array {
  const head = new TextEncoder().encode(`P5 ${width} ${height} 255\n`);
  const file = new Uint8Array(head.length + pixels.length);
  file.set(head);
  file.set(pixels, head.length);
  return file;
}

export class Recogniser {
  #worker?: Promise<Worker>;
  /** The turn that suited the last page, which most likely suits the next. */
  #turns = 0;

  constructor(private readonly scanner: Scanner) {}

  async #start(): Promise<Worker> {
    const { createWorker, OEM } = await import('tesseract.js');
    // It reports a failure to start only to its handler.
    return new Promise<Worker>((resolve, errorHandler) => {
      createWorker(
        'eng',
        OEM.LSTM_ONLY,
        { ...this.scanner.files, cacheMethod: 'none', errorHandler },
        QUIET,
      ).then(resolve, errorHandler);
    }).catch((error: unknown) => {
      throw new Problem(
        'download',
        `Text recognition could not be loaded (${messageOf(error)}). In the page, check the connection and reload.`,
      );
    });
  }

  /** With at most `pixels` on its longer side, turned by some quarters, and then back by `tilt`. */
  async #draw(picture: Picture, pixels: number, turns: number, tilt = 0): Promise<Grey> {
    const zoom = Math.min(MAX_ZOOM, pixels / Math.max(picture.width, picture.height));
    const [across, down] = [Math.ceil(zoom * picture.width), Math.ceil(zoom * picture.height)];
    const [width, height] = turns % 2 ? [down, across] : [across, down];
    const context = (await this.scanner.canvas(width, height)).getContext('2d')!;
    context.fillStyle = 'white';
    context.fillRect(0, 0, width, height);
    context.translate(width / 2, height / 2);
    context.rotate((turns * Math.PI) / 2 - tilt);
    context.imageSmoothingQuality = 'high';
    context.drawImage(picture, -across / 2, -down / 2, across, down);
    return greyOf(context.getImageData(0, 0, width, height));
  }

  async #linesIn(grey: Grey): Promise<Line[]> {
    const worker = await (this.#worker ??= this.#start());
    const { data } = await worker.recognize(
      fileOf(grey) as Buffer,
      {},
      { text: false, blocks: true },
    );
    return (data.blocks ?? []).flatMap(({ paragraphs }) =>
      paragraphs.flatMap(({ lines }) => lines),
    );
  }

  async #attempt(
    picture: Picture,
    number: number,
    turns: number,
    pixels = LEGIBLE_PIXELS,
  ): Promise<{ sheet: Sheet; confidence: number }> {
    let grey = await this.#draw(picture, pixels, turns);
    const tilt = tiltOf(grey);
    if (tilt !== 0) grey = await this.#draw(picture, pixels, turns, tilt);
    const [ruled, { width, height }] = [liftRules(grey), grey];
    removeSpecks(grey);
    const lines = hasInk(grey) ? await this.#linesIn(grey) : [];
    const words = lines.flatMap((line) => line.words);
    const letters = words.reduce((sum, { text }) => sum + text.length, 0);
    const confidence =
      words.reduce((sum, word) => sum + word.confidence * word.text.length, 0) / (letters || 1);

    const scale = POINTS / Math.max(width, height);
    const pieces = lines.filter(isPrint).flatMap((line) => piecesOf(line, scale));
    // Sizes are estimates, and only a clear difference means another type.
    const usual = median(pieces.map(({ size }) => size));
    for (const piece of pieces)
      if (piece.size < 1.3 * usual && piece.size > 0.7 * usual) piece.size = usual;
    const rules = ruled.map(({ left, top, right, bottom }) => ({
      left: scale * left,
      top: scale * top,
      right: scale * right,
      bottom: scale * bottom,
    }));
    const sheet = {
      number,
      width: scale * width,
      height: scale * height,
      pieces,
      rules,
      turns,
      recognised: true,
    };
    return { sheet, confidence: letters < 3 ? NaN : confidence };
  }

  /** Undefined if it holds no legible text, whichever way it is turned. */
  async read(picture: Picture, number: number): Promise<Sheet | undefined> {
    const { sheet, confidence } = await this.#attempt(picture, number, this.#turns);
    if (confidence >= LEGIBLE_PAGE) return sheet;
    // With no marks on it at all, turning is no use.
    const others = Number.isNaN(confidence)
      ? []
      : [0, 1, 3, 2].filter((turns) => turns !== this.#turns);
    for (const turns of others) {
      const trial = await this.#attempt(picture, number, turns, LEGIBLE_PIXELS / 2);
      if (trial.confidence >= LEGIBLE_PAGE)
        return (await this.#attempt(picture, number, (this.#turns = turns))).sheet;
    }
    return undefined;
  }

  async close(): Promise<void> {
    await this.#worker?.then(
      (worker) => worker.terminate(),
      () => undefined,
    );
  }
}
