// How large a document may be. docs/using/limits.md states the same.

import { Problem } from '../errors.ts';
import { count, formatBytes } from '../text/units.ts';

/** A file is held as one string, and JavaScript's longest is about twice this. */
export const MAX_FILE_BYTES = 256e6;
/** Of the XML inside a DOCX or XLSX file. Its pictures are never unpacked. */
export const MAX_UNPACKED_BYTES = 200e6;
export const MAX_PAGES = 10_000;
/** In one file, and in one index on the command line. */
export const MAX_PASSAGES = 500_000;

export function checkFileSize(bytes: number, name: string): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new Problem(
    'input',
    `${name} is over the limit of ${formatBytes(MAX_FILE_BYTES)} a file. Split it into smaller files.`,
  );
}

export function checkPassages(passages: number, name: string): void {
  if (passages <= MAX_PASSAGES) return;
  throw new Problem(
    'input',
    `${name} is over the limit of ${count(MAX_PASSAGES, 'passage')}. Split it into smaller files.`,
  );
}

/** Before parsing, for a file in which a line is a passage. Room is left for records that span lines. */
export function checkLines(text: string, name: string, start: RegExp): void {
  const lines = new RegExp(start, 'gm');
  let found = 0;
  while (found <= MAX_PASSAGES + 1 && lines.test(text)) found++;
  checkPassages(found - 1, name);
}
