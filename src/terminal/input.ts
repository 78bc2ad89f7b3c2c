// Reads the files that a user names, within a limit of size.

import { readFile, stat } from 'node:fs/promises';
import { decodeText } from '../core/documents/decode.ts';
import { checkFileSize } from '../core/documents/limits.ts';
import { onFile } from '../platform/node/files.ts';

export function readBytes(file: string): Promise<Uint8Array> {
  return onFile('read', file, async () => {
    checkFileSize((await stat(file)).size, file);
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
    checkFileSize((size += piece.length), name);
    pieces.push(piece);
  }
  return parse(decodeText(Buffer.concat(pieces), name), name);
}
