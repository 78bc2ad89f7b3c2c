// Turns a graph's 8-bit products into ordinary ones. WebGPU has no kernels for the 8-bit kind, and would
// hand each back to the processor. One download then serves both.

import { create } from '@bufbuild/protobuf';
import {
  NodeProtoSchema,
  TensorProto_DataType as DataType,
  type ModelProto,
  type NodeProto,
} from 'onnx-buf';

export function withFloatProducts({ graph }: ModelProto): void {
  const { node: nodes, initializer } = graph!;
  const makers = new Map(nodes.flatMap((node) => node.output.map((name) => [name, node] as const)));
  const constants = new Set(initializer.map(({ name }) => name));
  const made: NodeProto[] = [];
  const op = (opType: string, input: string[], output = `float ${made.length}`): string => {
    const attribute = opType === 'Cast' ? [{ name: 'to', type: 2, i: BigInt(DataType.FLOAT) }] : [];
    made.push(
      create(NodeProtoSchema, {
        opType,
        input,
        output: [output],
        name: `float ${made.length}`,
        attribute,
      }),
    );
    return output;
  };
  const asFloat = (name: string): string => op('Cast', [name]);

  for (const node of nodes) {
    const [first = '', second = ''] = node.input;
    const whole = node.opType === 'Mul' && makers.get(makers.get(first)?.input[0] ?? '');
    if (whole && whole.opType === 'MatMulInteger') {
      // A published file: whole numbers are multiplied, and then scaled for the input and for the weights.
      const [quantised, weights, , zero] = whole.input as [string, string, string, string];
      const scale = makers.get(second)!.input.find((name) => constants.has(name))!;
      const matrix = op('Mul', [op('Sub', [asFloat(weights), asFloat(zero)]), scale]);
      op('MatMul', [makers.get(quantised)!.input[0]!, matrix], node.output[0]);
    } else if (node.opType === 'MatMulIntegerToFloat') {
      // One of ours, from src/tensor/layers.ts.
      const matrix = op('Mul', [asFloat(second), node.input[3]!]);
      op('MatMul', [makers.get(first)!.input[0]!, matrix], node.output[0]);
    } else {
      made.push(node);
    }
  }

  const needed = new Set(graph!.output.map(({ name }) => name));
  graph!.node = made
    .reverse()
    .filter(
      ({ input, output }) =>
        output.some((name) => needed.has(name)) && input.map((name) => needed.add(name)),
    )
    .reverse();
}
