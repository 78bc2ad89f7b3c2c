// Builds the bundled index into public/index, and the Lab's question sets beside it in sets/.
// Without the embedder (no network) the index is keyword-only.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../src/core/errors.ts';
import type { Passage } from '../src/core/ports.ts';
import { MANIFEST_FILE } from '../src/core/retrieval/format.ts';
import { embedPassages, type Vectors } from '../src/core/retrieval/vectors.ts';
import { count } from '../src/core/text/units.ts';
import { EMBEDDER } from '../src/models/catalogue.ts';
import { defaultModelFolder } from '../src/models/node/folder.ts';
import { loadEmbedder } from '../src/models/node/load.ts';
import { cacheFolder, writeWhole } from '../src/platform/node/files.ts';
import { readIndex, writeIndex } from '../src/platform/node/index-folder.ts';
import { counter, note, progressLine, runCommand } from '../src/terminal/output.ts';
import { AML_PRIMER } from './bundled/aml-primer.ts';
import { factbookPassages } from './bundled/factbook.ts';
import { bundledSets } from './bundled/lab-sets.ts';

const NAME = 'The World Factbook (2015) and an anti-money-laundering primer';

/** Embedding takes a minute or two, so the result is kept for as long as the passages stay the same. */
async function vectorsFor(passages: Passage[]): Promise<Vectors | null> {
  const key = createHash('sha256').update(JSON.stringify([EMBEDDER.id, passages]));
  const kept = path.join(cacheFolder(), 'indexes', key.digest('hex').slice(0, 16));
  if (existsSync(path.join(kept, MANIFEST_FILE))) return (await readIndex(kept)).vectors();

  const onProgress = progressLine(EMBEDDER.name);
  const embedder = await loadEmbedder({ folder: defaultModelFolder(), onProgress });
  const show = counter('Embedding the bundled passages (once)');
  const vectors = await embedPassages(passages, embedder, show);
  await writeIndex(kept, { name: NAME, passages, vectors });
  return vectors;
}

await runCommand(async () => {
  const out = process.argv[2] ?? fileURLToPath(new URL('../public/index', import.meta.url));
  const passages = [...(await factbookPassages()), ...AML_PRIMER];
  const vectors = await vectorsFor(passages).catch((error: unknown) => {
    note(`${messageOf(error)}\nBuilding a keyword-only index. Build again online to add vectors.`);
    return null;
  });
  await writeIndex(out, { name: NAME, passages, vectors });
  for (const [name, text] of await bundledSets(passages)) {
    await writeWhole(path.join(out, `../sets/${name}.jsonl`), new TextEncoder().encode(text));
  }
  note(`Bundled index: ${count(passages.length, 'passage')}${vectors ? ', with vectors' : ''}.`);
});
