// Requests that need no passage, for Self-RAG's gate: seeded sums, and model-written creative tasks.

import path from 'node:path';
import { seeded } from '../../src/core/random.ts';
import type { Split } from '../../tools/labelled/files.ts';
import { rowsOf } from '../shared/bench.ts';

type Sum = (a: number, b: number) => [request: string, answer: number];

const SUMS: Sum[] = [
  (a, b) => [`What is ${a} + ${b}?`, a + b],
  (a, b) => [`What is ${a} times ${b}?`, a * b],
  (a, b) => [`Subtract ${b} from ${a + b}.`, a],
  (a, b) => [`How much is ${a * b} divided by ${b}?`, a],
  (a, b) => [`If I have ${a} apples and buy ${b} more, how many do I have?`, a + b],
  (a, b) => [`Calculate ${a} * ${b} - ${b}.`, a * b - b],
  (a) => [`What is half of ${2 * a}?`, a],
];

export function arithmetic(split: Split, length: number): ReturnType<Sum>[] {
  const random = seeded('arithmetic', split);
  const upTo = (most: number): number => 2 + Math.floor(random() * (most - 1));
  return Array.from({ length }, (_, i) => SUMS[i % SUMS.length]!(upTo(99), upTo(20)));
}

export async function creative(split: Split): Promise<string[]> {
  const file = path.join(import.meta.dirname, 'creative.jsonl');
  const rows = await rowsOf<{ split: Split; request: string }>(file);
  return rows.filter((row) => row.split === split).map(({ request }) => request);
}
