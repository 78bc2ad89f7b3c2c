// Keeps vectors in bench/out, since embedding is nearly all of the time that a retrieval benchmark takes.

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Embedder, Passage } from '../../src/core/ports.ts';
import { embedPassages, type Vectors } from '../../src/core/retrieval/vectors.ts';
import { readIndex, writeIndex } from '../../src/platform/node/index-folder.ts';
import { counter } from '../../src/terminal/output.ts';
import { OUT } from './bench.ts';
import { kept } from './stored.ts';

export async function vectorsOf(
  name: string,
  passages: Passage[],
  embedder: Embedder,
): Promise<Vectors> {
  const folder = path.join(OUT, name);
  if (!existsSync(folder)) {
    const vectors = await embedPassages(passages, embedder, counter(`Embedding ${name}`));
    await writeIndex(folder, { name, passages, vectors });
  }
  return (await (await readIndex(folder)).vectors())!;
}

/** It embeds each text once. */
export function keepingVectors(embedder: Embedder): Embedder {
  const one = async (text: string): Promise<Float32Array> =>
    Float32Array.from(
      await kept('queries', [embedder.id, text], async () => [
        ...(await embedder.embed([text]))[0]!,
      ]),
    );
  return { id: embedder.id, embed: (texts) => Promise.all(texts.map(one)) };
}
