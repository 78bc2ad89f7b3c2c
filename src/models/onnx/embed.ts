// The embedder port on transformers.js: mean-pooled sentence vectors.

import { AutoModel, AutoTokenizer, mean_pooling, type Tensor } from '@huggingface/transformers';
import type { Embedder } from '../../core/ports.ts';
import type { OnnxModel } from '../catalogue.ts';
import { loadOptions, type OnnxSource } from './source.ts';

/** MiniLM was trained on no more. Keyword search still sees the rest of a longer passage. */
const MAX_TOKENS = 256;

export async function openEmbedder({ id }: OnnxModel, source: OnnxSource): Promise<Embedder> {
  const tokenizer = await AutoTokenizer.from_pretrained(source.path);
  const model = await AutoModel.from_pretrained(source.path, loadOptions(source));
  return {
    id,
    async embed(texts) {
      const inputs = tokenizer(
        texts.map((text) => text.slice(0, MAX_TOKENS * 16)),
        { padding: true, truncation: true, max_length: MAX_TOKENS },
      );
      const { last_hidden_state } = (await model(inputs)) as { last_hidden_state: Tensor };
      const pooled = mean_pooling(last_hidden_state, inputs.attention_mask).normalize(2, -1);
      const width = pooled.dims[1]!;
      const data = pooled.data as Float32Array;
      return texts.map((_, i) => data.slice(i * width, (i + 1) * width));
    },
  };
}
