// The four places where methods differ in how they pass a gradient back, and the true gradient's rules.

import type { Graph } from '../../tensor/graph.ts';

export interface Rules {
  name: string;
  /** Through an RMS norm, before the division by the root mean square. `unit` is its normalised input. */
  norm(g: Graph, gradient: string, unit: string): string;
  /** What the gradient is multiplied by on its way through SiLU. */
  gate(g: Graph, input: string, sigmoid: string): string;
  /** The share of the gradient that goes on from the gate's product, and from each input of attention. */
  shares: { product: number; query: number; key: number; value: number };
}

export const GRADIENT: Rules = {
  name: 'gradient',

  norm(g, gradient, unit) {
    const along = g.op('ReduceMean', [g.op('Mul', [gradient, unit]), g.ints(-1)]);
    return g.op('Sub', [gradient, g.op('Mul', [unit, along])]);
  },

  gate(g, input, sigmoid) {
    const rest = g.op('Mul', [input, g.op('Sub', [g.float(1), sigmoid])]);
    return g.op('Mul', [sigmoid, g.op('Add', [g.float(1), rest])]);
  },

  shares: { product: 1, query: 1, key: 1, value: 1 },
};
