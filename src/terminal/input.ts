// Reads the files that a user names, within a limit of size.

import { readFile, stat } from 'node:fs/promises';
import { decodeText } from '../core/documents/decode.ts';
import { checkFileSize } from '../core/documents/limits.ts';
import { onFile } from '../platform/node/files.ts';

const STANDARD_INPUT = 'standard input';

export function readBytes(file: string): Promise<Uint8Array> {
  return onFile('read', file, async () => {
    checkFileSize((await stat(file)).size, file);
    return readFile(file);
  });
}

async function readStandardInput(): Promise<Uint8Array> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of process.stdin as AsyncIterable<Buffer>) {
    checkFileSize((size += piece.length), STANDARD_INPUT);
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

/** A file, or standard input if it is named `-`. */
export async function readNamed(file: string): Promise<{ bytes: Uint8Array; name: string }> {
  return file === '-'
    ? { bytes: await readStandardInput(), name: STANDARD_INPUT }
    : { bytes: await readBytes(file), name: file };
}

/** The same, parsed as text. */
export async function readInput<T>(
  file: string,
  parse: (text: string, name: string) => T,
): Promise<T> {
  const { bytes, name } = await readNamed(file);
  return parse(decodeText(bytes, name), name);
}
