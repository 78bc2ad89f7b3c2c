// Turns a safetensors checkpoint into an ONNX graph, with no Python.

import { z } from 'zod';
import { Problem } from '../../core/errors.ts';
import type { Graph } from '../../tensor/graph.ts';
import type { Precision } from '../../tensor/layers.ts';
import type { Weights } from '../../tensor/safetensors.ts';
import { BertConfig, bertGraph } from './bert.ts';
import { DebertaConfig, debertaGraph } from './deberta.ts';
import { LlamaConfig, llamaGraph } from './llama.ts';

const Config = z.discriminatedUnion('model_type', [LlamaConfig, DebertaConfig, BertConfig]);

/** `config` is the parsed config.json. Options that the graphs do not implement are refused. */
export async function toGraph(
  config: unknown,
  weights: Weights,
  precision: Precision,
): Promise<Graph> {
  const { data, error } = Config.safeParse(config);
  if (!data) {
    const fields = error.issues.map((issue) => issue.path.join('.')).join(', ');
    throw new Problem(
      'input',
      `This model cannot be exported because of ${fields} in its config.json. ` +
        'The exporter reads plain Llama, SmolLM3, DeBERTa-v3 and BERT models; for others, use a published ONNX file.',
    );
  }
  if (data.model_type === 'bert') return bertGraph(data, weights, precision);
  if (data.model_type === 'deberta-v2') return debertaGraph(data, weights, precision);
  return llamaGraph(data, weights, precision);
}
