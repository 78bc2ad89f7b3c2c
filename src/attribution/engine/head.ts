// The two ends of the model: tokens into rows, and rows into logits. The vocabulary is never held whole.

import { FINAL_NORM, outputHead } from '../weights/architecture.ts';
import type { Checkpoint } from '../weights/checkpoint.ts';
import { floatsOf } from '../weights/tensors.ts';
import { headGraph } from './graphs.ts';
import { joined, type Job } from './layer.ts';
import type { Rules } from './rules.ts';

const CHUNK = { floats: 4e6, rows: 512 };

/** What the model made of one token of the answer. */
export interface Prediction {
  logit: number;
  logProbability: number;
}

/** Each token's row of the embedding or the output head. */
export async function rowsOf(
  checkpoint: Checkpoint,
  table: string,
  tokens: readonly number[],
): Promise<Float32Array> {
  const found = new Map<number, Float32Array>();
  for (const token of new Set(tokens)) {
    found.set(token, floatsOf(await checkpoint.read(table, [token, token + 1])));
  }
  return joined(tokens.map((token) => found.get(token)!));
}

/** Row i of `x` is the last layer's output just before `tokens[i]`. */
export async function predict(
  { checkpoint, runner, signal }: Job,
  x: Float32Array,
  tokens: readonly number[],
): Promise<Prediction[]> {
  const { model } = checkpoint;
  const { width, vocabulary } = model;
  const norm = await runner.hold(FINAL_NORM, await checkpoint.read(FINAL_NORM));
  const found = tokens.map(() => ({ logit: NaN, top: -Infinity, sum: 0 }));
  const step = Math.ceil(CHUNK.floats / width);

  for (let from = 0; from < vocabulary; from += step) {
    signal?.throwIfAborted();
    const count = Math.min(step, vocabulary - from);
    const head = await runner.hold(
      'head',
      await checkpoint.read(outputHead(model), [from, from + count]),
    );
    for (let first = 0; first < tokens.length; first += CHUNK.rows) {
      const batch = found.slice(first, first + CHUNK.rows);
      const rows = x.subarray(first * width, (first + batch.length) * width);
      const feeds = { x: runner.tensor(rows, batch.length, width), head, [FINAL_NORM]: norm };
      const { logits } = await runner.run<'logits'>('head', () => headGraph(model), feeds);
      batch.forEach((entry, i) => {
        const row = logits.subarray(i * count, (i + 1) * count);
        const top = row.reduce((a, b) => Math.max(a, b), entry.top);
        entry.sum = row.reduce(
          (a, b) => a + Math.exp(b - top),
          entry.sum * Math.exp(entry.top - top),
        );
        entry.top = top;
        entry.logit = row[tokens[first + i]! - from] ?? entry.logit;
      });
    }
  }
  return found.map(({ logit, top, sum }) => ({
    logit,
    logProbability: logit - top - Math.log(sum),
  }));
}

/** For each row of `x`, the gradient there of its token's logit. */
export async function logitGradients(
  { checkpoint, runner }: Job,
  x: Float32Array,
  tokens: readonly number[],
  rules: Rules,
): Promise<Float32Array> {
  const { model } = checkpoint;
  const head = await rowsOf(checkpoint, outputHead(model), tokens);
  const { dx } = await runner.run<'dx'>(`head ${rules.name}`, () => headGraph(model, rules), {
    x: runner.tensor(x, tokens.length, model.width),
    head: runner.tensor(head, tokens.length, model.width),
    [FINAL_NORM]: await runner.hold(FINAL_NORM, await checkpoint.read(FINAL_NORM)),
  });
  return dx;
}
