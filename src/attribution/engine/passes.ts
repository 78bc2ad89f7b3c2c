// Forward and backward passes through the whole model, in tokens. Layers are the outer loop, so memory
// holds one layer's weights and each layer's input, and never the model.

import type { Span } from '../../core/text/sentences.ts';
import { EMBEDDING } from '../weights/architecture.ts';
import type { Checkpoint } from '../weights/checkpoint.ts';
import { logitGradients, predict, rowsOf, type Prediction } from './head.ts';
import { joined, Rotary, sweep, type Hidden, type Job, type Past, type Watcher } from './layer.ts';
import type { Rules } from './rules.ts';
import type { Runner } from './runner.ts';

export interface Sequence {
  tokens: number[];
  /** How many tokens at the start need no score. What attention reads of them is kept for the next job. */
  opening: number;
  /** The tokens to explain, in order, all after the opening. None is empty. */
  sentences: Span[];
}

/** Input × gradient for each token of the sequence, which is a vector, as two numbers. */
export interface Relevance {
  /** Its sum: how the sentence's logits change as the token's embedding is scaled. */
  sum: Float32Array;
  /** Its squared length. */
  energy: Float32Array;
}

/** Memory grows with each of these, and time falls. */
export const PER_SWEEP = { sentences: 4, cuts: 8 };

export function batches<T>(items: readonly T[], size: number): T[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, i) => items.slice(i * size, (i + 1) * size));
}

function positions({ start, end }: Span): number[] {
  return Array.from({ length: end - start }, (_, i) => start + i);
}

const NOTHING: Span = { start: 0, end: 0 };

export class Passes {
  #opening: { key: string; past: Past[] } = { key: '', past: [] };

  constructor(
    readonly checkpoint: Checkpoint,
    readonly runner: Runner,
  ) {}

  hasRead({ tokens, opening }: Sequence): boolean {
    return this.#opening.key === tokens.slice(0, opening).join();
  }

  /** One forward pass, shared by all sentences. Each gets the gradient of the sum of its logits. */
  async relevance(
    sequence: Sequence,
    rules: Rules,
    watcher: Watcher = {},
  ): Promise<{ predictions: Prediction[][]; relevance: Relevance[] }> {
    const job = this.#job(sequence, watcher);
    const inputs: Hidden[] = [];
    const [top] = await this.#ascend(job, sequence, [], inputs);
    const [predictions] = await this.#predict(job, sequence, [top!], [NOTHING]);
    const relevance: Relevance[] = [];
    for (const sentences of batches(sequence.sentences, PER_SWEEP.sentences)) {
      const part = { ...sequence, sentences };
      for (const gradient of await this.#descend(job, part, inputs, top!, rules)) {
        relevance.push(this.#timesInput(gradient, inputs[0]!, sequence.tokens.length));
      }
    }
    return { predictions: predictions!, relevance };
  }

  /** The predictions as they are, and with each run of tokens cut out. There is at least one, and all lie before the sentences. */
  async ablations(
    sequence: Sequence,
    cuts: readonly Span[],
    watcher: Watcher = {},
  ): Promise<{ predictions: Prediction[][]; without: Prediction[][][] }> {
    const job = this.#job(sequence, watcher);
    const found = { predictions: [] as Prediction[][], without: [] as Prediction[][][] };
    for (const some of batches(cuts, PER_SWEEP.cuts)) {
      const tops = await this.#ascend(job, sequence, some);
      const [whole, ...rest] = await this.#predict(job, sequence, tops, [NOTHING, ...some]);
      found.predictions = whole!;
      found.without.push(...rest);
    }
    return found;
  }

  #job({ tokens }: Sequence, watcher: Watcher): Job {
    const { checkpoint, runner } = this;
    return { checkpoint, runner, rotary: new Rotary(checkpoint.model, tokens.length), ...watcher };
  }

  /**
   * The last layer's output for the sequence, and then for each cut of it. A cut shares the work on
   * the tokens before it. `inputs` collects each layer's input.
   */
  async #ascend(
    job: Job,
    sequence: Sequence,
    cuts: readonly Span[],
    inputs?: Hidden[],
  ): Promise<Hidden[]> {
    const { tokens, opening, sentences } = sequence;
    const { layers, width } = this.checkpoint.model;
    const read = tokens.slice(0, sentences.at(-1)!.end - 1);
    const embedded = await rowsOf(this.checkpoint, EMBEDDING, read);
    const known = this.hasRead(sequence) ? this.#opening.past : undefined;
    const openingPast: Past[] = known ?? [];
    let lead: Hidden = { start: 0, rows: embedded.subarray(0, opening * width) };
    const streams = [{ start: opening, end: opening }, ...cuts].map(({ start, end }) => ({
      x: { start, rows: embedded.subarray(end * width) } as Hidden,
      first: sentences[0]!.start - 1 - (end - start),
    }));

    for await (const [index, layer] of sweep(job, 'up')) {
      const last = index === layers - 1;
      inputs?.push(streams[0]!.x);
      if (!known) {
        openingPast.push(await layer.past(lead));
        if (!last) lead = await layer.forward(lead, openingPast[index]!);
      }
      const whole = await layer.past(streams[0]!.x, openingPast[index]);
      for (const [i, stream] of streams.entries()) {
        const past = i === 0 ? whole : await layer.past(stream.x, whole);
        stream.x = await layer.forward(stream.x, past, last ? stream.first : undefined);
      }
    }
    this.#opening = { key: tokens.slice(0, opening).join(), past: openingPast };
    return streams.map(({ x }) => x);
  }

  /** The rows that predict a sentence's tokens, where `shift` tokens before it were cut out. */
  #before({ start, rows }: Hidden, sentence: Span, shift = 0): Float32Array {
    const at = (position: number): number =>
      (position - 1 - shift - start) * this.checkpoint.model.width;
    return rows.subarray(at(sentence.start), at(sentence.end));
  }

  async #predict(
    job: Job,
    { tokens, sentences }: Sequence,
    tops: readonly Hidden[],
    cuts: readonly Span[],
  ): Promise<Prediction[][][]> {
    const rows = cuts.flatMap(({ start, end }, i) =>
      sentences.map((sentence) => this.#before(tops[i]!, sentence, end - start)),
    );
    const targets = sentences.flatMap(positions).map((at) => tokens[at]!);
    const all = await predict(
      job,
      joined(rows),
      cuts.flatMap(() => targets),
    );
    return cuts.map(() => sentences.map(({ start, end }) => all.splice(0, end - start)));
  }

  /** Each sentence's gradient at the embeddings, from the opening's end up to the sentence's own. */
  async #descend(
    job: Job,
    { tokens, opening, sentences }: Sequence,
    inputs: readonly Hidden[],
    top: Hidden,
    rules: Rules,
  ): Promise<Float32Array[]> {
    const { layers, width } = this.checkpoint.model;
    const gradients: Float32Array[] = [];
    for (const sentence of sentences) {
      const own = tokens.slice(sentence.start, sentence.end);
      const seed = await logitGradients(job, this.#before(top, sentence), own, rules);
      gradients.push(joined([new Float32Array((sentence.start - 1 - opening) * width), seed]));
    }
    for await (const [index, layer] of sweep(job, 'down')) {
      const x = { start: opening, rows: inputs[index]!.rows.subarray(0, gradients.at(-1)!.length) };
      const first = index === layers - 1 ? sentences[0]!.start - 1 : undefined;
      const past = await layer.past(x, this.#opening.past[index]);
      await layer.backward(x, past, gradients, rules, first);
    }
    return gradients;
  }

  #timesInput(gradient: Float32Array, { start, rows }: Hidden, length: number): Relevance {
    const { width } = this.checkpoint.model;
    const [sum, energy] = [new Float32Array(length), new Float32Array(length)];
    for (let row = 0; row * width < gradient.length; row++) {
      let [total, squares] = [0, 0];
      for (let i = row * width; i < (row + 1) * width; i++) {
        const product = gradient[i]! * rows[i]!;
        total += product;
        squares += product * product;
      }
      sum[start + row] = total;
      energy[start + row] = squares;
    }
    return { sum, energy };
  }
}
