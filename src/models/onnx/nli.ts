// The verifier port on a natural language inference model.
// The library's zero-shot pipeline is not used: it ignores "neutral", and cuts a long pair from its
// end, which silently removes the claim.

import { AutoConfig, AutoTokenizer, softmax } from '@huggingface/transformers';
import { Problem } from '../../core/errors.ts';
import type { Judgement, Verifier } from '../../core/ports.ts';
import { checkKnownPairs, windowed } from '../../core/verify/guards.ts';
import type { VerifierModel } from '../catalogue.ts';
import { openHeads } from '../heads/heads.ts';
import { backbone, exposeLayers, MAX_TOKENS, type Encode } from './backbone.ts';
import { plain, type OnnxSource } from './source.ts';

interface Frozen {
  judge: Verifier['judge'];
  judgementOf: (logits: Float32Array) => Judgement;
  /** Absent if the file is not our own export. */
  encode?: Encode;
}

export async function openFrozen(id: string, source: OnnxSource): Promise<Frozen> {
  const tokenizer = await AutoTokenizer.from_pretrained(source.path);
  const config = await AutoConfig.from_pretrained(source.path);
  let exposed = false;
  const session = await source.openGraph((model) => (exposed = exposeLayers(model)));

  // Families of models order their labels differently.
  const labels = Object.entries((config as { id2label?: object }).id2label ?? {});
  const position = (pattern: RegExp): number =>
    Number(labels.find(([, label]) => pattern.test(String(label)))?.[0] ?? -1);
  const [entails, contradicts] = [position(/^entail/i), position(/^contradict/i)];
  if (entails < 0) {
    throw new Problem('model', `${id} has no "entailment" label. Choose an NLI model.`);
  }
  const judgementOf = (logits: Float32Array): Judgement => {
    const probabilities = softmax(logits);
    return { support: probabilities[entails]!, contradiction: probabilities[contradicts] ?? 0 };
  };

  const classify = async (evidence: string, claim: string): Promise<Judgement> =>
    judgementOf(
      (await session(tokenizer.encode(plain(evidence), { text_pair: plain(claim) })))[0]!,
    );
  const countTokens = (text: string): number =>
    tokenizer.encode(plain(text), { add_special_tokens: false }).length;
  return {
    judge: windowed(classify, countTokens, MAX_TOKENS),
    judgementOf,
    encode: exposed ? backbone(tokenizer, session) : undefined,
  };
}

export async function openVerifier(
  {
    id,
    threshold,
    languages,
    heads,
  }: Pick<VerifierModel, 'id' | 'threshold' | 'languages' | 'heads'>,
  source: OnnxSource,
): Promise<Verifier> {
  const { judge, judgementOf, encode } = await openFrozen(id, source);
  const verifier = { id, threshold, languages, nli: true, judge };
  await checkKnownPairs(verifier);
  return heads && encode
    ? { ...verifier, ...(await openHeads(heads, encode, judgementOf)) }
    : verifier;
}
