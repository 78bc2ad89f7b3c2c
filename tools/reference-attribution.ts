// Writes what PyTorch and lxt make of the tiny seeded models, which the tests compare the engine with.
//   npx tsx tools/reference-attribution.ts PYTHON > test/fixtures/attribution.json

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { seeded } from '../src/core/random.ts';
import { TINY_MODELS } from './checkpoints.ts';
import { pytorch } from './pytorch.ts';

const random = seeded('reference');
const sequence = {
  tokens: Array.from({ length: 48 }, () => Math.floor(300 * random())),
  opening: 5,
  sentences: [
    { start: 34, end: 39 },
    { start: 41, end: 47 },
  ],
};

const models: Record<string, object> = {};
for (const [name, write] of Object.entries(TINY_MODELS)) {
  const folder = await mkdtemp(path.join(tmpdir(), 'citeloop-tiny-'));
  await write(folder);
  const [gradient, attnlrp] = ['gradient', 'attnlrp'].map(
    (method) => pytorch(folder, method, sequence, process.argv[2]).sentences,
  );
  models[name] = { gradient, attnlrp };
  await rm(folder, { recursive: true });
}
const short = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toPrecision(7)) : value;
console.log(JSON.stringify({ sequence, models }, short));
