// What the graphs of BERT and DeBERTa share: inputs, and each layer from its attention scores on.

import { DataType, Graph } from '../../tensor/graph.ts';
import { linear, type Linear, type Precision } from '../../tensor/layers.ts';
import type { Weights } from '../../tensor/safetensors.ts';

interface Sizes {
  hidden_size: number;
  num_attention_heads: number;
  layer_norm_eps: number;
  id2label?: Record<string, string>;
}

interface Parts {
  g: Graph;
  ids: string;
  headSize: number;
  dense(name: string, at?: Precision): Promise<Linear>;
  normalise(name: string, value: string): Promise<string>;
  byHead(value: string): string;
  flip(value: string): string;
  dot(a: string, b: string): string;
  /** `values` are by head. Returns the layer's output for the input `x`. */
  finishLayer(layer: string, x: string, scores: string, values: string): Promise<string>;
  /** Ends the graph with the classifier, which reads the first token through the pooler. */
  classify(x: string, pooler: string, activation: string): Promise<Graph>;
}

export function encoderParts(config: Sizes, weights: Weights, precision: Precision): Parts {
  const g = new Graph();
  const heads = config.num_attention_heads;
  const headSize = config.hidden_size / heads;
  const ids = g.input('input_ids', DataType.INT64, ['batch_size', 'sequence_length']);
  const mask = g.input('attention_mask', DataType.INT64, ['batch_size', 'sequence_length']);
  const present = g.op('Cast', [g.reshape(mask, 0, 1, 1, -1)], { to: DataType.FLOAT });
  const padding = g.op('Mul', [g.op('Sub', [present, g.float(1)]), g.float(1e9)]);

  const vector = async (name: string): Promise<string> =>
    g.constant((await weights.read(name)).data);
  const dense = async (name: string, at = precision): Promise<Linear> => {
    const product = linear(g, await weights.read(`${name}.weight`), at);
    const bias = await vector(`${name}.bias`);
    return (value, fixed) => g.op('Add', [product(value, fixed), bias]);
  };
  const normalise = async (name: string, value: string): Promise<string> =>
    g.op(
      'LayerNormalization',
      [value, await vector(`${name}.LayerNorm.weight`), await vector(`${name}.LayerNorm.bias`)],
      { epsilon: { float: config.layer_norm_eps } },
    );
  const addAndNormalise = async (name: string, value: string, skip: string): Promise<string> =>
    normalise(name, g.op('Add', [(await dense(`${name}.dense`))(value), skip]));
  const flip = (value: string): string => g.op('Transpose', [value], { perm: [0, 1, 3, 2] });

  return {
    g,
    ids,
    headSize,
    dense,
    normalise,
    flip,
    byHead: (value) =>
      g.op('Transpose', [g.reshape(value, 0, 0, heads, headSize)], { perm: [0, 2, 1, 3] }),
    dot: (a, b) => g.op('MatMul', [a, flip(b)]),

    async finishLayer(layer, x, scores, values) {
      const shares = g.op('Softmax', [g.op('Add', [scores, padding])], { axis: -1 });
      const joined = g.op('Transpose', [g.op('MatMul', [shares, values])], { perm: [0, 2, 1, 3] });
      const attended = g.reshape(joined, 0, 0, config.hidden_size);
      const between = await addAndNormalise(`${layer}.attention.output`, attended, x);
      const inner = g.op('ms.Gelu', [(await dense(`${layer}.intermediate.dense`))(between)]);
      return addAndNormalise(`${layer}.output`, inner, between);
    },

    async classify(x, pooler, activation) {
      const first = g.op('Gather', [x, g.int(0)], { axis: 1 });
      const pooled = g.op(activation, [(await dense(pooler, 'fp32'))(first)]);
      const logits = (await dense('classifier', 'fp32'))(pooled);
      g.give('logits', logits, ['batch_size', Object.keys(config.id2label!).length]);
      return g;
    },
  };
}
