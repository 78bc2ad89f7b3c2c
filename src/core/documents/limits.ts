// How large a document may be. docs/using/limits.md states the same.

import { Problem } from '../errors.ts';
import { count, formatBytes } from '../text/units.ts';

/** A file is held as one string, and JavaScript's longest is about twice this. */
export const MAX_FILE_BYTES = 256e6;
/** Of the XML inside a workbook, which is read a row at a time. Pictures are never unpacked. */
export const MAX_WORKBOOK_XML = 200e6;
/** Of the XML inside a DOCX, PPTX or EPUB file. This much is read within a heap of 1 GB. */
export const MAX_DOCUMENT_XML = 50e6;
export const MAX_PAGES = 10_000;
export const MAX_PIXELS = 100e6;
/** In one table or sheet, counting the empty ones between others. */
export const MAX_CELLS = 10e6;
/** How many rows of titles and notes may stand above a table's header. */
export const MAX_PREAMBLE = 20;
/** Of lists, quotations and JSON values inside one another. */
export const MAX_DEPTH = 100;
/** In one file, and in one index on the command line. */
export const MAX_PASSAGES = 500_000;

function overLimit(name: string, limit: string): Problem {
  return new Problem(
    'input',
    `${name} is over the limit of ${limit}. Split it into smaller files.`,
  );
}

export function checkFileSize(bytes: number, name: string): void {
  if (bytes > MAX_FILE_BYTES) throw overLimit(name, `${formatBytes(MAX_FILE_BYTES)} a file`);
}

export function checkPassages(passages: number, name: string): void {
  if (passages > MAX_PASSAGES) throw overLimit(name, count(MAX_PASSAGES, 'passage'));
}

export function checkCells(cells: number, name: string): void {
  if (cells > MAX_CELLS) throw overLimit(name, `${count(MAX_CELLS, 'cell')} a table`);
}

/** `place` names the file and line, and `what` the things that are nested. */
export function tooDeep(place: string, what: string): Problem {
  return new Problem(
    'input',
    `${place}: ${what} are nested too deeply. The limit is ${MAX_DEPTH} levels. Flatten them.`,
  );
}

/** Before parsing, for a file in which a line is a passage. Room is left for records that span lines. */
export function checkLines(text: string, name: string, start: RegExp): void {
  const lines = new RegExp(start, 'gm');
  let found = 0;
  while (found <= MAX_PASSAGES + 1 && lines.test(text)) found++;
  checkPassages(found - 1, name);
}
