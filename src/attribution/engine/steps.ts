// The steps that a layer is made of, each with its own way back, as nodes of an ONNX graph.
// A gradient has one more axis than its value, at the front: one entry for each sentence.

import { DataType, Graph } from '../../tensor/graph.ts';
import { layerTensors, type Architecture } from '../weights/architecture.ts';
import type { Rules } from './rules.ts';

/** A value, and the map from the gradient at it to the gradient at what it was made from. */
export type WithGradient<Back = string> = [value: string, back: (gradient: string) => Back];

/** Far enough below any score for its exponential to be exactly zero. */
const HIDDEN = 1e30;

export class Steps {
  readonly g = new Graph();

  constructor(
    private readonly model: Architecture,
    private readonly rules: Rules,
  ) {}

  input(name: string, shape: readonly (number | string)[]): string {
    return this.g.once(`input ${name}`, () => this.g.input(name, DataType.FLOAT, shape));
  }

  /** Weights are inputs, so that one graph serves every layer. */
  #weight(name: string): string {
    return this.input(name, layerTensors(this.model)[name] ?? [this.model.width]);
  }

  #times(value: string, factor: number): string {
    return factor === 1 ? value : this.g.op('Mul', [value, this.g.float(factor)]);
  }

  linear(x: string, name: string): WithGradient {
    const [{ g }, weight] = [this, this.#weight(name)];
    return [g.op('Gemm', [x, weight], { transB: 1 }), (d) => g.op('MatMul', [d, weight])];
  }

  norm(x: string, name: string): WithGradient {
    const [{ g }, weight] = [this, this.#weight(name)];
    const square = g.op('ReduceMean', [g.op('Mul', [x, x]), g.ints(-1)]);
    const size = g.op('Sqrt', [g.op('Add', [square, g.float(this.model.epsilon)])]);
    const unit = g.op('Div', [x, size]);
    return [
      g.op('Mul', [unit, weight]),
      (d) => g.op('Div', [this.rules.norm(g, g.op('Mul', [d, weight]), unit), size]),
    ];
  }

  /** Rotary position embedding. The input `sin` has its first half negated. */
  #rotate(x: string): WithGradient {
    const { g } = this;
    const [cos, sin] = ['cos', 'sin'].map((name) =>
      this.input(name, ['n', 1, this.model.headSize]),
    );
    const swap = (value: string): string => {
      const halves = [`${g.fresh()}a`, `${g.fresh()}b`];
      g.op('Split', [value], { axis: -1, num_outputs: 2 }, halves);
      return g.op('Concat', halves.toReversed(), { axis: -1 });
    };
    return [
      g.op('Add', [g.op('Mul', [x, cos!]), g.op('Mul', [swap(x), sin!])]),
      (d) => g.op('Add', [g.op('Mul', [d, cos!]), swap(g.op('Mul', [d, sin!]))]),
    ];
  }

  /** Queries, keys or values, as [rows, heads, head size]. */
  heads(x: string, kind: 'q' | 'k' | 'v'): WithGradient {
    const { g, model } = this;
    const count = kind === 'q' ? model.heads : model.keyHeads;
    const [flat, back] = this.linear(x, `self_attn.${kind}_proj`);
    const chain: WithGradient[] = [
      [g.reshape(flat, 0, count, model.headSize), (d) => back(g.reshape(d, 0, 0, -1))],
    ];
    const last = (): string => chain.at(-1)![0];
    if (kind !== 'v' && model.family === 'qwen3') {
      chain.push(this.norm(last(), `self_attn.${kind}_norm`));
    }
    if (kind !== 'v') chain.push(this.#rotate(last()));
    const { query, key, value } = this.rules.shares;
    const share = { q: query, k: key, v: value }[kind];
    return [last(), (d) => chain.reduceRight((at, [, step]) => step(at), this.#times(d, share))];
  }

  /** Of some rows' queries over all keys so far. The queries of a key head are rows of one matrix. */
  attention(q: string, k: string, v: string): WithGradient<{ q: string; k: string; v: string }> {
    const { g } = this;
    const { heads, keyHeads, headSize } = this.model;
    const [shared, scale] = [(heads / keyHeads) * headSize, headSize ** -0.5];
    const turn = (value: string, ...perm: number[]): string => g.op('Transpose', [value], { perm });
    const product = (a: string, b: string): string => g.op('MatMul', [a, b]);

    const byKeyHead = turn(g.reshape(this.#times(q, scale), 0, keyHeads, shared), 1, 0, 2);
    const queries = g.reshape(byKeyHead, 0, -1, headSize);
    const ahead = g.op('Sub', [this.input('keyAt', ['t']), this.input('queryAt', ['queries', 1])]);
    const mask = this.#times(g.op('Relu', [ahead]), -HIDDEN);
    const scores = g.op('Add', [product(queries, turn(k, 1, 2, 0)), mask]);
    const weights = g.op('Softmax', [scores], { axis: -1 });
    const mixed = product(weights, turn(v, 1, 0, 2));

    return [
      g.reshape(turn(g.reshape(mixed, 0, -1, shared), 1, 0, 2), 0, -1),
      (flat) => {
        const grouped = turn(g.reshape(flat, 0, 0, keyHeads, shared), 0, 2, 1, 3);
        const d = g.reshape(grouped, 0, 0, -1, headSize);
        // Softmax subtracts the weighted mean of its gradient, which is cheaper to take after mixing.
        const mean = g.op('ReduceSum', [g.op('Mul', [d, mixed]), g.ints(-1)]);
        const dScores = g.op('Mul', [g.op('Sub', [product(d, turn(v, 1, 2, 0)), mean]), weights]);
        const dQueries = g.reshape(product(dScores, turn(k, 1, 0, 2)), 0, 0, -1, shared);
        return {
          q: this.#times(g.reshape(turn(dQueries, 0, 2, 1, 3), 0, 0, heads, headSize), scale),
          k: turn(product(turn(queries, 0, 2, 1), dScores), 0, 3, 1, 2),
          v: turn(product(turn(d, 0, 1, 3, 2), weights), 0, 3, 1, 2),
        };
      },
    ];
  }

  mlp(x: string): WithGradient {
    const { g, rules } = this;
    const [gate, gateBack] = this.linear(x, 'mlp.gate_proj');
    const [up, upBack] = this.linear(x, 'mlp.up_proj');
    const sigmoid = g.op('Sigmoid', [gate]);
    const silu = g.op('Mul', [gate, sigmoid]);
    const [out, downBack] = this.linear(g.op('Mul', [silu, up]), 'mlp.down_proj');
    return [
      out,
      (gradient) => {
        const d = downBack(this.#times(gradient, rules.shares.product));
        const slope = g.op('Mul', [up, rules.gate(g, gate, sigmoid)]);
        return g.op('Add', [gateBack(g.op('Mul', [d, slope])), upBack(g.op('Mul', [d, silu]))]);
      },
    ];
  }
}
