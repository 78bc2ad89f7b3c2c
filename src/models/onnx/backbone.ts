// Runs a verifier's frozen model on a pair of texts, and gives what its upper layers make of them.

import { create } from '@bufbuild/protobuf';
import type { PreTrainedTokenizer } from '@huggingface/transformers';
import { ValueInfoProtoSchema, type ModelProto } from 'onnx-buf';
import { PRODUCER } from '../../tensor/producer.ts';
import { plain, type Session } from './source.ts';

/** Each state is that of the four layers that are read, end to end. */
export interface Encoding {
  logits: Float32Array;
  /** Of the opening token, which the model's own classifier reads. */
  opening: Float32Array;
  /** The mean over the first text. */
  first: Float32Array;
  /** For each word of the second text, as spaces part them. */
  words: Float32Array[];
}

/** Null if the second text leaves no room for the first. */
export type Encode = (first: string, second: string) => Promise<Encoding | null>;

export const MAX_TOKENS = 512;
const MIN_FIRST_TOKENS = 64;
/** Which layers are read, in sixths of the model's depth. */
const DEPTHS = [3, 4, 5, 6];

/** Makes those layers outputs of the graph. Only in our own exports is it known where they are. Returns whether it could. */
export function exposeLayers({ graph, producerName }: ModelProto): boolean {
  if (producerName !== PRODUCER) return false;
  // Each layer has two, and ends with its second. One or two more come before the layers.
  const norms = graph!.node.filter(({ opType }) => opType === 'LayerNormalization');
  const layers = Math.floor((norms.length - 1) / 2);
  for (const depth of DEPTHS) {
    const [name] = norms.at(-1 - 2 * Math.round(layers - (layers * depth) / 6))!.output;
    graph!.output.push(create(ValueInfoProtoSchema, { name }));
  }
  return true;
}

export function backbone(tokenizer: PreTrainedTokenizer, session: Session): Encode {
  const [opening, separator] = tokenizer.encode('') as [number, number];
  const tokensOf = (text: string): number[] =>
    tokenizer.encode(plain(text), { add_special_tokens: false });

  return async (first, second) => {
    const words = (second.match(/\S+/g) ?? []).map(tokensOf);
    const room = MAX_TOKENS - 3 - words.flat().length;
    if (room < MIN_FIRST_TOKENS) return null;
    const lead = tokensOf(first).slice(0, room);
    const [logits, ...layers] = await session([
      opening,
      ...lead,
      separator,
      ...words.flat(),
      separator,
    ]);
    const width = layers[0]!.length / (lead.length + words.flat().length + 3);
    const meanOf = (from: number, length: number): Float32Array => {
      const mean = new Float32Array(layers.length * width);
      layers.forEach((layer, n) => {
        for (let at = from * width; at < (from + length) * width; at += width)
          for (let i = 0; i < width; i++) mean[n * width + i]! += layer[at + i]! / length;
      });
      return mean;
    };
    let at = lead.length + 2;
    return {
      logits: logits!,
      opening: meanOf(0, 1),
      first: meanOf(1, lead.length),
      words: words.map(({ length }) => meanOf((at += length) - length, length)),
    };
  };
}
