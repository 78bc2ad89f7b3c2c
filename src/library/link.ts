// A Run, or the Runs of a conversation, as a link. All of it is after the #, which a browser sends to no server.

import { concatBytes } from '@noble/hashes/utils.js';
import { base64urlnopad } from '@scure/base';
import type { Run } from '../answer/run.ts';
import { Problem } from '../core/errors.ts';
import { checkRun } from './runs.ts';

export const SHARED = '#/shared/';
/** Safari opens no more than about 80,000 characters. */
const MAX_LINK_CHARACTERS = 64_000;
const MAX_RUN_BYTES = 5e6;

async function through(
  bytes: Uint8Array<ArrayBuffer>,
  stream: CompressionStream | DecompressionStream,
): Promise<Uint8Array> {
  const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader();
  const pieces: Uint8Array[] = [];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    if ((size += next.value.length) > MAX_RUN_BYTES) {
      await reader.cancel();
      throw new RangeError('too large');
    }
    pieces.push(next.value);
  }
  return concatBytes(...pieces);
}

/** The part of the address from its #. */
export async function toLink(runs: readonly Run[]): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(runs.length > 1 ? runs : runs[0]));
  const packed =
    json.length <= MAX_RUN_BYTES && (await through(json, new CompressionStream('deflate')));
  const text = packed && base64urlnopad.encode(packed);
  if (text && text.length <= MAX_LINK_CHARACTERS) return SHARED + text;
  throw new Problem(
    'input',
    `This ${runs.length > 1 ? 'conversation' : 'answer'} and its passages are too long for a link. Save it as a file instead.`,
  );
}

export async function fromLink(link: string): Promise<Run[]> {
  let value: unknown;
  try {
    // Mail wraps long lines, and a sentence may end right after a link.
    const text = link
      .slice(link.indexOf(SHARED) + SHARED.length)
      .replace(/\s|%20|%0[AD]|[.,;)>]+$/gi, '');
    const bytes = new Uint8Array(base64urlnopad.decode(text));
    value = JSON.parse(
      new TextDecoder().decode(await through(bytes, new DecompressionStream('deflate'))),
    );
  } catch {
    throw new Problem(
      'input',
      'This link is cut short or damaged, as some apps do to long links. Ask for it again, or for the answer as a file.',
    );
  }
  const runs: unknown[] = Array.isArray(value) && value.length > 0 ? value : [value];
  return runs.map((run) => checkRun(run, 'This link'));
}
