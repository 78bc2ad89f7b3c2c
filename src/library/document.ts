// Makes a collection's document from a file, the same in the page and on the command line.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { readDocument } from '../core/documents/read.ts';
import type { ReadOptions } from '../core/documents/reading.ts';
import { typeOf } from '../core/documents/types.ts';
import { partsOf, READER, type WholeDocument } from './collection.ts';

/** Not the browser's own, which a page on plain HTTP does not have. */
export function digestOf(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

export async function documentOf(
  bytes: Uint8Array,
  name: string,
  digest: string,
  options: ReadOptions,
): Promise<WholeDocument> {
  const { blocks, passages, warnings, encoding } = await readDocument(bytes, name, options);
  const keepsFile = ['pdf', 'picture'].includes(typeOf(name)!) || encoding || options.encoding;
  return {
    name,
    digest,
    bytes: bytes.length,
    added: new Date().toISOString(),
    warnings,
    reader: READER,
    ...(encoding && { encoding }),
    parts: partsOf(passages),
    blocks,
    ...(keepsFile && { original: bytes }),
  };
}
