// Runs graphs on ONNX Runtime: native, WebAssembly or WebGPU. Each graph is compiled once.

import type * as Ort from 'onnxruntime-web';
import type { Graph } from '../../tensor/graph.ts';
import { floatsOf, GROUP, type Stored } from '../weights/tensors.ts';
import { copyGraph, unpackGraph } from './graphs.ts';

export type Tensor = Ort.Tensor;

export interface Runtime {
  name: string;
  ort: Pick<typeof Ort, 'InferenceSession' | 'Tensor'>;
  options: Ort.InferenceSession.SessionOptions;
  /** For a GPU: the options of the sessions that unpack weights on it and leave them there. */
  resident?: Ort.InferenceSession.SessionOptions;
}

export class Runner {
  readonly #sessions = new Map<string, Ort.InferenceSession>();
  readonly #held = new Map<string, Tensor>();
  readonly #arrays = new Map<string, Float32Array>();

  constructor(private readonly runtime: Runtime) {}

  tensor(data: Float32Array, ...shape: number[]): Tensor {
    return new this.runtime.ort.Tensor('float32', data, shape);
  }

  /** A weight, ready to be fed many times. It takes the memory of the last one in its slot. */
  async hold(slot: string, stored: Stored): Promise<Tensor> {
    this.#held.get(slot)?.dispose();
    this.#held.delete(slot);
    const tensor = await this.#place(stored, (length) => {
      const used = this.#arrays.get(slot);
      const array = used && used.length >= length ? used : new Float32Array(length);
      this.#arrays.set(slot, array);
      return array.subarray(0, length);
    });
    this.#held.set(slot, tensor);
    return tensor;
  }

  /** Lets all weights go. */
  release(): void {
    for (const tensor of this.#held.values()) tensor.dispose();
    this.#held.clear();
    this.#arrays.clear();
  }

  async #place(stored: Stored, allot: (length: number) => Float32Array): Promise<Tensor> {
    const { ort, resident } = this.runtime;
    const [rows = 0, columns] = stored.shape;
    if (!resident || !columns) return this.tensor(floatsOf(stored, allot), ...stored.shape);
    if ('bytes' in stored) {
      const floats = this.tensor(floatsOf(stored, allot), rows, columns);
      return (await this.#run('copy', copyGraph, { floats }, resident)).matrix!;
    }
    const feeds = {
      nibbles: new ort.Tensor('uint8', stored.nibbles, [rows, columns / GROUP, GROUP / 2]),
      scales: this.tensor(stored.scales, rows, columns / GROUP, 1),
    };
    return (await this.#run('unpack', unpackGraph, feeds, resident)).matrix!;
  }

  /** `feeds` may hold more than the graph takes. */
  async run<Name extends string>(
    key: string,
    build: () => Graph,
    feeds: Record<string, Tensor>,
  ): Promise<Record<Name, Float32Array>> {
    const outputs = Object.entries(await this.#run(key, build, feeds));
    const arrays = outputs.map(([name, { data }]) => [name, data]);
    return Object.fromEntries(arrays) as Record<Name, Float32Array>;
  }

  async #run(
    key: string,
    build: () => Graph,
    feeds: Record<string, Tensor>,
    extra?: Runtime['resident'],
  ): Promise<Ort.InferenceSession.ReturnType> {
    const { ort, options } = this.runtime;
    const session =
      this.#sessions.get(key) ??
      (await ort.InferenceSession.create(build().serialise(), {
        // Shapes change from one run to the next.
        enableMemPattern: false,
        logSeverityLevel: 3,
        ...options,
        ...extra,
      }));
    this.#sessions.set(key, session);
    return session.run(Object.fromEntries(session.inputNames.map((name) => [name, feeds[name]!])));
  }
}
