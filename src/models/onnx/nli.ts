// The verifier port on a natural language inference model.
// The library's zero-shot pipeline is not used: it ignores "neutral", and cuts a long pair from its
// end, which silently removes the claim.

import {
  AutoModelForSequenceClassification,
  AutoTokenizer,
  softmax,
  type Tensor,
} from '@huggingface/transformers';
import { Problem } from '../../core/errors.ts';
import type { Judgement, Verifier } from '../../core/ports.ts';
import { checkKnownPairs, windowed } from '../../core/verify/guards.ts';
import type { VerifierModel } from '../catalogue.ts';
import { loadOptions, plain, type OnnxSource } from './source.ts';

const MAX_TOKENS = 512;

export async function openVerifier(
  { id, threshold, languages }: Pick<VerifierModel, 'id' | 'threshold' | 'languages'>,
  source: OnnxSource,
): Promise<Verifier> {
  const tokenizer = await AutoTokenizer.from_pretrained(source.path);
  const model = await AutoModelForSequenceClassification.from_pretrained(
    source.path,
    loadOptions(source),
  );

  // Families of models order their labels differently.
  const labels = Object.entries((model.config as { id2label?: object }).id2label ?? {});
  const position = (pattern: RegExp): number =>
    Number(labels.find(([, label]) => pattern.test(String(label)))?.[0] ?? -1);
  const [entails, contradicts] = [position(/^entail/i), position(/^contradict/i)];
  if (entails < 0) {
    throw new Problem('model', `${id} has no "entailment" label. Choose an NLI model.`);
  }

  const classify = async (evidence: string, claim: string): Promise<Judgement> => {
    const inputs = tokenizer(plain(evidence), { text_pair: plain(claim), truncation: false });
    const { logits } = (await model(inputs)) as { logits: Tensor };
    const probabilities = softmax(logits.data as Float32Array);
    return { support: probabilities[entails]!, contradiction: probabilities[contradicts] ?? 0 };
  };
  const countTokens = (text: string): number =>
    tokenizer.encode(plain(text), { add_special_tokens: false }).length;

  const judge = windowed(classify, countTokens, MAX_TOKENS);
  const verifier = { id, threshold, languages, nli: true, judge };
  await checkKnownPairs(verifier);
  return verifier;
}
