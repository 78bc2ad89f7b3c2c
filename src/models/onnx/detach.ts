// Parts an ONNX file into a small graph and the weights that it points to, for WebAssembly, which
// never gives memory back. Handed the default verifier's file as it is, the runtime takes five times
// its size. The graph is also where outputs and heads can be added, with no new download.

import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import {
  ModelProtoSchema,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  TensorProtoSchema,
  ValueInfoProtoSchema,
  type GraphProto,
  type ModelProto,
  type TensorProto,
} from 'onnx-buf';
import type { InferenceSession } from 'onnxruntime-common';
import { PRODUCER } from '../../tensor/producer.ts';

export interface Detached {
  model: ModelProto;
  /** The runtime's `externalData`. */
  weights: { path: string; data: Uint8Array }[];
}

/** The runtime needs small constants, such as shapes, before it reads any weights. */
const SMALLEST_BYTES = 65_536;

/** Each large tensor becomes a "file" of its own name, which is a view and no copy. */
function detach(tensors: TensorProto[]): Detached['weights'] {
  return tensors
    .filter(({ rawData }) => rawData.length >= SMALLEST_BYTES)
    .map((tensor, i) => {
      const [path, data] = [`${i}-${tensor.name.replace(/\W/g, '_')}`, tensor.rawData];
      const { externalData } = create(TensorProtoSchema, {
        externalData: [{ key: 'location', value: path }],
      });
      Object.assign(tensor, {
        rawData: new Uint8Array(),
        dataLocation: DataLocation.EXTERNAL,
        externalData,
      });
      return { path, data };
    });
}

/** Throws if the file cannot be parsed. */
export function detachWeights(file: Uint8Array): Detached {
  const model = fromBinary(ModelProtoSchema, file);
  return { model, weights: detach(model.graph!.initializer) };
}

function withNodes(graph: GraphProto, node: GraphProto['node']): GraphProto {
  const used = new Set(node.flatMap(({ input }) => input));
  return { ...graph, node, initializer: graph.initializer.filter(({ name }) => used.has(name)) };
}

/**
 * Works out the values that depend on no input, such as DeBERTa's position scores. The runtime would
 * do so too, but it holds every step of that at once.
 */
export async function foldConstants(
  { model, weights }: Detached,
  sessions: typeof InferenceSession,
): Promise<Detached> {
  const graph = model.graph!;
  const constant = new Set(graph.initializer.map(({ name }) => name));
  const [fixed, rest]: [GraphProto['node'], GraphProto['node']] = [[], []];
  for (const node of graph.node) {
    const isFixed = node.input.every((name) => constant.has(name));
    if (isFixed) for (const name of node.output) constant.add(name);
    (isFixed ? fixed : rest).push(node);
  }
  // Only of our own graphs is it known that all such values are floats.
  if (fixed.length === 0 || model.producerName !== PRODUCER) return { model, weights };

  const wanted = new Set(rest.flatMap(({ input }) => input));
  const output = fixed
    .flatMap((node) => node.output.filter((name) => wanted.has(name)))
    .map((name) => create(ValueInfoProtoSchema, { name }));
  const part = { ...model, graph: { ...withNodes(graph, fixed), input: [], output } };
  const session = await sessions.create(toBinary(ModelProtoSchema, part), {
    externalData: weights,
    executionProviders: ['wasm'],
    graphOptimizationLevel: 'disabled',
  });
  const values = await session.run({}).finally(() => session.release());
  const folded = Object.entries(values).map(([name, { dims, data }]) => {
    const { buffer, byteOffset, byteLength } = data as Float32Array<ArrayBuffer>;
    const rawData = new Uint8Array(buffer, byteOffset, byteLength);
    return create(TensorProtoSchema, {
      name,
      dataType: DataType.FLOAT,
      dims: dims.map(BigInt),
      rawData,
    });
  });
  const remaining = withNodes({ ...graph, initializer: [...graph.initializer, ...folded] }, rest);
  return { model: { ...model, graph: remaining }, weights: [...weights, ...detach(folded)] };
}
