// One decoder layer with its weights loaded: forward and back, a block of rows at a time, so that
// attention never needs memory for every pair of tokens.

import { layerTensors, type Architecture } from '../weights/architecture.ts';
import type { Checkpoint } from '../weights/checkpoint.ts';
import type { Stored } from '../weights/tensors.ts';
import { blockGraph, keysGraph } from './graphs.ts';
import type { Rules } from './rules.ts';
import type { Runner, Tensor } from './runner.ts';

/** The hidden state of each position from `start` on, a row each. */
export interface Hidden {
  start: number;
  rows: Float32Array;
}

/** What attention reads: a row of each for every position from 0. */
export interface Past {
  keys: Float32Array;
  values: Float32Array;
}

/** The most floats in one tensor of attention weights, unless a block would get too small to be quick. */
const ATTENTION_FLOATS = 8e6;
const BLOCK_ROWS = { least: 48, most: 256 };

function add(into: Float32Array, more: Float32Array): void {
  for (let i = 0; i < more.length; i++) into[i]! += more[i]!;
}

export function joined(parts: readonly Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** The cosines and sines of rotary position embedding, a row a position. */
export class Rotary {
  readonly cos: Float32Array;
  readonly sin: Float32Array;

  constructor({ frequencies, headSize }: Architecture, positions: number) {
    const angle = (i: number): number =>
      Math.floor(i / headSize) * frequencies[i % frequencies.length]!;
    const sign = (i: number): number => (i % headSize < headSize / 2 ? -1 : 1);
    const blank = new Float32Array(positions * headSize);
    this.cos = blank.map((_, i) => Math.cos(angle(i)));
    this.sin = blank.map((_, i) => sign(i) * Math.sin(angle(i)));
  }
}

export interface Watcher {
  signal?: AbortSignal;
  /** After each layer of each sweep through the model. */
  onLayer?: () => void;
}

/** What all layers of one job share. */
export interface Job extends Watcher {
  checkpoint: Checkpoint;
  runner: Runner;
  rotary: Rotary;
}

class Layer {
  readonly #model: Architecture;
  readonly #keySize: number;

  constructor(
    private readonly job: Job,
    private readonly weights: Record<string, Tensor>,
  ) {
    this.#model = job.checkpoint.model;
    this.#keySize = this.#model.keyHeads * this.#model.headSize;
  }

  /** The keys and values of `x`, after those that `earlier` has for the positions before it. */
  async past(x: Hidden, earlier?: Past): Promise<Past> {
    const build = (): ReturnType<typeof keysGraph> => keysGraph(this.#model);
    const parts = earlier ? [this.#until(earlier, x.start)] : [];
    for (const [from, to] of this.#blocks(x.start, this.#end(x), BLOCK_ROWS.most)) {
      parts.push(await this.job.runner.run('keys', build, this.#feeds(x, from, to)));
    }
    return { keys: joined(parts.map((p) => p.keys)), values: joined(parts.map((p) => p.values)) };
  }

  /** The layer's output from position `first` on. */
  async forward(x: Hidden, past: Past, first = x.start): Promise<Hidden> {
    const parts: Float32Array[] = [];
    const end = this.#end(x);
    for (const [from, to] of this.#blocks(first, end, this.#blockRows(end, 1))) {
      const feeds = { ...this.#feeds(x, from, to), ...this.#attending(past, from, to) };
      parts.push((await this.job.runner.run<'y'>('block', () => blockGraph(this.#model), feeds)).y);
    }
    return { start: first, rows: joined(parts) };
  }

  /**
   * Turns each gradient at the output into the gradient at the input, in place. A gradient starts
   * where `x` does and may end earlier. All are zero before position `first`.
   */
  async backward(
    x: Hidden,
    past: Past,
    gradients: readonly Float32Array[],
    rules: Rules,
    first = x.start,
  ): Promise<void> {
    const { runner } = this.job;
    const { width, keyHeads, headSize } = this.#model;
    const keySize = this.#keySize;
    const end = this.#end(x);
    const sums = gradients.map((dx) => {
      const blank = (): Float32Array => new Float32Array((end - x.start) * keySize);
      return { dx, dKeys: blank(), dValues: blank() };
    });

    // Last block first: by then, every query that reads a block's keys has added its share to them.
    const size = this.#blockRows(end, gradients.length);
    const blocks = [...this.#blocks(x.start, first, size), ...this.#blocks(first, end, size)];
    for (const [from, to] of blocks.reverse()) {
      const live = sums.filter(({ dx }) => dx.length > (from - x.start) * width);
      const own = (rows: Float32Array, length: number): Float32Array =>
        rows.subarray((from - x.start) * length, (to - x.start) * length);
      const stack = (name: keyof (typeof sums)[number], length: number): Float32Array => {
        const all = new Float32Array(live.length * (to - from) * length);
        live.forEach((sum, i) => all.set(own(sum[name], length), i * (to - from) * length));
        return all;
      };
      /** The part of an output that belongs to one sentence, cut to the rows that its gradient has. */
      const share = (all: Float32Array, i: number): Float32Array =>
        all.subarray(i * (to - from) * width).subarray(0, own(live[i]!.dx, width).length);
      const feeds = this.#feeds(x, from, to);

      if (from >= first) {
        const dy = runner.tensor(stack('dx', width), live.length, to - from, width);
        const back = await runner.run<'dx' | 'dKeys' | 'dValues'>(
          `block ${rules.name}`,
          () => blockGraph(this.#model, rules),
          { ...feeds, ...this.#attending(past, from, to), dy },
        );
        live.forEach((sum, i) => {
          own(sum.dx, width).set(share(back.dx, i));
          for (const name of ['dKeys', 'dValues'] as const) {
            add(
              sum[name],
              back[name].subarray((i * to + x.start) * keySize, (i + 1) * to * keySize),
            );
          }
        });
      }
      const shape = [live.length, to - from, keyHeads, headSize];
      const { dx } = await runner.run<'dx'>(
        `keys ${rules.name}`,
        () => keysGraph(this.#model, rules),
        {
          ...feeds,
          dKeys: runner.tensor(stack('dKeys', keySize), ...shape),
          dValues: runner.tensor(stack('dValues', keySize), ...shape),
        },
      );
      live.forEach((sum, i) => add(own(sum.dx, width), share(dx, i)));
    }
  }

  #end({ start, rows }: Hidden): number {
    return start + rows.length / this.#model.width;
  }

  #until({ keys, values }: Past, end: number): Past {
    const length = end * this.#keySize;
    return { keys: keys.subarray(0, length), values: values.subarray(0, length) };
  }

  #blockRows(end: number, sentences: number): number {
    const fitting = ATTENTION_FLOATS / (sentences * this.#model.heads * end);
    return Math.min(BLOCK_ROWS.most, Math.max(BLOCK_ROWS.least, Math.floor(fitting)));
  }

  /** Of nearly equal size. */
  #blocks(start: number, end: number, most: number): [number, number][] {
    const length = Math.ceil((end - start) / most);
    const edge = (i: number): number => start + Math.round((i * (end - start)) / length);
    return Array.from({ length }, (_, i) => [edge(i), edge(i + 1)]);
  }

  #feeds({ start, rows }: Hidden, from: number, to: number): Record<string, Tensor> {
    const { runner, rotary, signal } = this.job;
    signal?.throwIfAborted();
    const { width, headSize } = this.#model;
    const turns = (table: Float32Array): Tensor =>
      runner.tensor(table.subarray(from * headSize, to * headSize), to - from, 1, headSize);
    const x = rows.subarray((from - start) * width, (to - start) * width);
    return {
      ...this.weights,
      x: runner.tensor(x, to - from, width),
      cos: turns(rotary.cos),
      sin: turns(rotary.sin),
    };
  }

  #attending(past: Past, from: number, to: number): Record<string, Tensor> {
    const { runner } = this.job;
    const { heads, keyHeads, headSize } = this.#model;
    const group = heads / keyHeads;
    const { keys, values } = this.#until(past, to);
    const queryAt = new Float32Array((to - from) * group).map(
      (_, i) => from + Math.floor(i / group),
    );
    return {
      keys: runner.tensor(keys, to, keyHeads, headSize),
      values: runner.tensor(values, to, keyHeads, headSize),
      keyAt: runner.tensor(
        new Float32Array(to).map((_, i) => i),
        to,
      ),
      queryAt: runner.tensor(queryAt, queryAt.length, 1),
    };
  }
}

/** Each layer in turn, upwards or downwards. While one works, the next one's bytes are being read. */
export async function* sweep(job: Job, way: 'up' | 'down'): AsyncGenerator<[number, Layer]> {
  const { checkpoint, runner } = job;
  const parts = Object.keys(layerTensors(checkpoint.model));
  const order = Array.from({ length: checkpoint.model.layers }, (_, i) => i);
  if (way === 'down') order.reverse();
  const read = (index?: number): Promise<Stored[]> => {
    const names = index === undefined ? [] : parts.map((part) => `model.layers.${index}.${part}`);
    const reading = Promise.all(names.map((name) => checkpoint.read(name)));
    // A failure is reported when it is awaited, or never if the sweep is stopped first.
    reading.catch(() => undefined);
    return reading;
  };
  let next = read(order[0]);
  for (const [step, index] of order.entries()) {
    const weights: Record<string, Tensor> = {};
    for (const [i, stored] of (await next).entries()) {
      weights[parts[i]!] = await runner.hold(parts[i]!, stored);
    }
    next = read(order[step + 1]);
    yield [index, new Layer(job, weights)];
    job.onLayer?.();
  }
}
