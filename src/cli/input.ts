// Reads the files that a user names, within a limit of size.

import { readFile, stat } from 'node:fs/promises';
import { decodeText } from '../documents/decode.ts';
import { Problem } from '../errors.ts';
import { onFile } from '../storage/files.ts';
import { formatBytes } from '../text/units.ts';

/** A file is held as one string, and JavaScript's longest is about twice this. */
export const MAX_FILE_BYTES = 256e6;

function checkSize(bytes: number, name: string): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new Problem(
    'input',
    `${name} is over the limit of ${formatBytes(MAX_FILE_BYTES)} a file. Split it into smaller files.`,
  );
}

export function readBytes(file: string): Promise<Uint8Array> {
  return onFile('read', file, async () => {
    checkSize((await stat(file)).size, file);
    return readFile(file);
  });
}

/** Reads and parses a text file, or standard input if it is named `-`. */
export async function readInput<T>(
  file: string,
  parse: (text: string, name: string) => T,
): Promise<T> {
  if (file !== '-') return parse(decodeText(await readBytes(file), file), file);
  const name = 'standard input';
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of process.stdin as AsyncIterable<Buffer>) {
    checkSize((size += piece.length), name);
    pieces.push(piece);
  }
  return parse(decodeText(Buffer.concat(pieces), name), name);
}
