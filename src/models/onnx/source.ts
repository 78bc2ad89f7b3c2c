// Where transformers.js finds a model, and how it should run it.

import type { PretrainedModelOptions } from '@huggingface/transformers';
import type { ModelProto } from 'onnx-buf';
import type { Dtype } from '../catalogue.ts';

export interface OnnxSource {
  /** A directory in Node; in a browser, an id that the worker's cache answers for. */
  path: string;
  dtype: Dtype;
  device: 'cpu' | 'wasm' | 'webgpu';
  /** Native threads. WebAssembly's are set once for the whole worker. */
  threads?: number;
  /** Weights that the graph refers to by a path. */
  externalData?: { path: string; data: Uint8Array }[];
  /** For an encoder that is run without the library. `edit` may change its graph first. */
  openGraph(edit: (model: ModelProto) => void): Promise<Session>;
}

export function loadOptions(source: OnnxSource): PretrainedModelOptions {
  const { dtype, device, threads, externalData } = source;
  const session_options = {
    ...(threads && { intraOpNumThreads: threads }),
    ...(externalData && { externalData }),
  };
  return { dtype, device, session_options };
}

/** For an encoder that reads a pair: a literal "[SEP]" in a document must not end its part. */
export function plain(text: string): string {
  return text.replace(/\[(SEP|CLS|PAD|MASK|UNK)\]/g, '($1)');
}

/** Runs an encoder on one row of tokens. It gives each output of the graph, in order. */
export type Session = (tokens: readonly number[]) => Promise<Float32Array[]>;
