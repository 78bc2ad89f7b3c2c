// The few graphs that the engine runs. `n` is a block's rows, `t` all rows so far, `s` the sentences.
// Given rules, a graph is its backward pass: it recomputes the values that it needs, and stores none.

import { DataType, Graph } from '../../tensor/graph.ts';
import { FINAL_NORM, type Architecture } from '../weights/architecture.ts';
import { GROUP, ZERO } from '../weights/tensors.ts';
import { GRADIENT, type Rules } from './rules.ts';
import { Steps } from './steps.ts';

/** x → keys, values. Back: dKeys, dValues → dx. */
export function keysGraph(model: Architecture, rules?: Rules): Graph {
  const steps = new Steps(model, rules ?? GRADIENT);
  const { g } = steps;
  const shape = ['n', model.keyHeads, model.headSize];
  const [normed, normBack] = steps.norm(steps.input('x', ['n', model.width]), 'input_layernorm');
  const [[keys, keysBack], [values, valuesBack]] = [
    steps.heads(normed, 'k'),
    steps.heads(normed, 'v'),
  ];
  if (!rules) {
    g.give('keys', keys, shape);
    g.give('values', values, shape);
    return g;
  }
  const sum = g.op('Add', [
    keysBack(steps.input('dKeys', ['s', ...shape])),
    valuesBack(steps.input('dValues', ['s', ...shape])),
  ]);
  g.give('dx', normBack(sum), ['s', 'n', model.width]);
  return g;
}

/** The rest of a layer: x, keys, values → y. Back: dy → dx, dKeys, dValues. */
export function blockGraph(model: Architecture, rules?: Rules): Graph {
  const steps = new Steps(model, rules ?? GRADIENT);
  const { g } = steps;
  const [rows, past] = [
    ['n', model.width],
    ['t', model.keyHeads, model.headSize],
  ];
  const x = steps.input('x', rows);
  const [normed, normBack] = steps.norm(x, 'input_layernorm');
  const [queries, queriesBack] = steps.heads(normed, 'q');
  const [keys, values] = [steps.input('keys', past), steps.input('values', past)];
  const [mixed, attentionBack] = steps.attention(queries, keys, values);
  const [attended, outBack] = steps.linear(mixed, 'self_attn.o_proj');
  const middle = g.op('Add', [x, attended]);
  const [renormed, renormBack] = steps.norm(middle, 'post_attention_layernorm');
  const [change, mlpBack] = steps.mlp(renormed);
  if (!rules) {
    g.give('y', g.op('Add', [middle, change]), rows);
    return g;
  }
  const dy = steps.input('dy', ['s', ...rows]);
  const dMiddle = g.op('Add', [dy, renormBack(mlpBack(dy))]);
  const d = attentionBack(outBack(dMiddle));
  g.give('dx', g.op('Add', [dMiddle, normBack(queriesBack(d.q))]), ['s', ...rows]);
  g.give('dKeys', d.k, ['s', ...past]);
  g.give('dValues', d.v, ['s', ...past]);
  return g;
}

/** x, some rows of the output head → logits. Back: each row's own token's row of the head → dx. */
export function headGraph(model: Architecture, rules?: Rules): Graph {
  const steps = new Steps(model, rules ?? GRADIENT);
  const { g } = steps;
  const [normed, back] = steps.norm(steps.input('x', ['n', model.width]), FINAL_NORM);
  const head = steps.input('head', ['tokens', model.width]);
  if (rules) g.give('dx', back(head), ['n', model.width]);
  else g.give('logits', g.op('Gemm', [normed, head], { transB: 1 }), ['n', 'tokens']);
  return g;
}

/** nibbles, scales → matrix. A table of bytes is the one route that every back end accepts. */
export function unpackGraph(): Graph {
  const g = new Graph();
  const bytes = g.input('nibbles', DataType.UINT8, ['rows', 'groups', GROUP / 2]);
  const scales = g.input('scales', DataType.FLOAT, ['rows', 'groups', 1]);
  const table = Float32Array.from({ length: 512 }, (_, i) => ((i >> (i % 2 ? 5 : 1)) & 15) - ZERO);
  const index = g.op('Cast', [bytes], { to: DataType.INT32 });
  const levels = g.reshape(g.op('Gather', [g.constant(table, [256, 2]), index]), 0, 0, GROUP);
  g.give('matrix', g.reshape(g.op('Mul', [levels, scales]), 0, -1), ['rows', 'columns']);
  return g;
}

/** floats → matrix. It is there to leave its input on the GPU, so it must not be optimised away. */
export function copyGraph(): Graph {
  const g = new Graph();
  const floats = g.input('floats', DataType.FLOAT, ['rows', 'columns']);
  g.give('matrix', g.op('Neg', [g.op('Neg', [floats])]), ['rows', 'columns']);
  return g;
}
