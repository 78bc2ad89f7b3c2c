// Files into the page and out of it.

import { checkFileSize } from '../../core/documents/limits.ts';
import { messageOf, Problem } from '../../core/errors.ts';

const CHUNK_BYTES = 1 << 20;

/** All of a document that someone picked. `remedy` is what they are told if it cannot be opened. */
export async function bytesOfFile(file: Blob, name: string, remedy: string): Promise<Uint8Array> {
  checkFileSize(file.size, name);
  const buffer = await file.arrayBuffer().catch((error: unknown) => {
    throw new Problem('input', `${name} could not be opened (${messageOf(error)}). ${remedy}`);
  });
  return new Uint8Array(buffer);
}

/** In slices, because Safari cannot iterate over a stream. */
export async function* chunksOf(file: Blob): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < file.size; at += CHUNK_BYTES) {
    yield new Uint8Array(await file.slice(at, at + CHUNK_BYTES).arrayBuffer());
  }
}

export function download(name: string, type: string, parts: BlobPart[]): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(parts, { type: `${type};charset=utf-8` }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Someone's text as the stem of a file's name. */
export function safeName(text: string): string {
  const words = text.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, ' ').trim();
  return (
    [...words]
      .slice(0, 60)
      .join('')
      .replace(/^-+| +$/g, '') || 'Untitled'
  );
}
