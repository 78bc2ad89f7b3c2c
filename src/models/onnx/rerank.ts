// The reranker port on a cross-encoder, which reads the query and a passage together.

import {
  AutoModelForSequenceClassification,
  AutoTokenizer,
  type Tensor,
} from '@huggingface/transformers';
import type { Reranker } from '../../core/ports.ts';
import { premise } from '../../core/verify/evidence.ts';
import type { OnnxModel } from '../catalogue.ts';
import { loadOptions, plain, type OnnxSource } from './source.ts';

const MAX_TOKENS = 512;
/** A pair is cut from its end, so the query must leave room for the passage. */
const QUERY_CHARACTERS = 400;

export async function openReranker({ id }: OnnxModel, source: OnnxSource): Promise<Reranker> {
  const tokenizer = await AutoTokenizer.from_pretrained(source.path);
  const model = await AutoModelForSequenceClassification.from_pretrained(
    source.path,
    loadOptions(source),
  );
  return {
    id,
    async score(query, passages) {
      const scores: number[] = [];
      for (const passage of passages) {
        const inputs = tokenizer(plain(query.slice(0, QUERY_CHARACTERS)), {
          text_pair: plain(premise(passage).slice(0, MAX_TOKENS * 16)),
          truncation: true,
          max_length: MAX_TOKENS,
        });
        const { logits } = (await model(inputs)) as { logits: Tensor };
        scores.push(1 / (1 + Math.exp(-(logits.data as Float32Array)[0]!)));
      }
      return scores;
    },
  };
}
