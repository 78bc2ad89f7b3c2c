// Runs the fitted heads on a verifier's states. tools/fit makes their files, and must feed them alike.

import { softmax } from '@huggingface/transformers';
import type { Heads, Judgement } from '../../core/ports.ts';
import type { VerifierModel } from '../catalogue.ts';
import type { Encode, Encoding } from '../onnx/backbone.ts';
import { openNetwork, type StoredLayer } from './network.ts';

/** docs/developing/formats.md describes it. */
interface HeadsFile {
  format: string;
  version: number;
  /** A digest of the rest, which Runs record. */
  fitted: string;
  threshold: number;
  /** The names of those that each of these networks reads, in order. */
  signals: Record<'support' | 'claim', string[]>;
  networks: Record<'word' | 'sentence' | 'support' | 'claim' | 'answer', StoredLayer[]>;
}

/** Each is a part of the site and of the package, and is fetched when its verifier loads. */
const FILES: Record<NonNullable<VerifierModel['heads']>, () => Promise<{ default: HeadsFile }>> = {
  base: () => import('./base.json'),
  small: () => import('./small.json'),
};

function chance(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

function meanWord({ words, opening }: Encoding): Float32Array {
  const mean = new Float32Array(opening.length);
  for (const word of words)
    for (let i = 0; i < mean.length; i++) mean[i]! += word[i]! / words.length;
  return mean;
}

function headsFrom(
  file: HeadsFile,
  encode: Encode,
  judgementOf: (logits: Float32Array) => Judgement,
): Heads {
  const [word, sentence, support, claim, answer] = (
    ['word', 'sentence', 'support', 'claim', 'answer'] as const
  ).map((name) => openNetwork(file.networks[name]));
  return {
    version: file.fitted,

    async weigh(pair) {
      const read = await encode(pair.evidence, pair.claim);
      if (!read) return { support: 0, contradiction: 0, unbacked: [] };
      const faults = read.words.map((state, i) => word!(state, pair.wordSignals[i]!));
      const signals = file.signals.support.map((name) => pair.signals[name]!);
      const logit = support!(
        softmax(read.logits),
        [sentence!(meanWord(read), read.opening), Math.max(...faults)],
        signals,
      );
      return { ...judgementOf(read.logits), support: chance(logit), unbacked: faults.map(chance) };
    },

    async isClaim(text, signals) {
      const read = await encode('', text);
      return read
        ? chance(
            claim!(
              meanWord(read),
              file.signals.claim.map((name) => signals[name]!),
            ),
          )
        : 1;
    },

    async answers(question, text) {
      const read = await encode(text, question);
      // A question that is too long to read is given the benefit of the doubt.
      return read ? chance(answer!(meanWord(read), read.opening, read.first)) : 1;
    },
  };
}

export async function openHeads(
  name: keyof typeof FILES,
  encode: Encode,
  judgementOf: (logits: Float32Array) => Judgement,
): Promise<{ heads: Heads; threshold: number }> {
  const { default: file } = await FILES[name]();
  return { heads: headsFrom(file, encode, judgementOf), threshold: file.threshold };
}
