// Picks the next token. transformers.js has a sampler, but its randomness is global.

import { best } from '../../core/retrieval/scores.ts';

const LISTED = 20;
/** Sampling looks at no more than this many of the likeliest tokens. */
const TOP_K = 40;

export function sample(logits: Float32Array, temperature: number, random: () => number): number {
  let top = 0;
  for (let i = 1; i < logits.length; i++) if (logits[i]! > logits[top]!) top = i;
  if (temperature === 0) return top;

  const likely: { token: number; weight: number }[] = [];
  logits.forEach((logit, token) => {
    const weight = Math.exp((logit - logits[top]!) / temperature);
    if (weight > 1e-5) likely.push({ token, weight });
  });
  const kept = likely.sort((a, b) => b.weight - a.weight).slice(0, TOP_K);
  let left = random() * kept.reduce((sum, { weight }) => sum + weight, 0);
  return kept.find(({ weight }) => (left -= weight) < 0)?.token ?? top;
}

export function softmax(logits: Float32Array): Float32Array {
  const top = logits.reduce((a, b) => Math.max(a, b));
  const weights = logits.map((logit) => Math.exp(logit - top));
  const total = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / total);
}

export function likeliest(probabilities: Float32Array): number[] {
  return best(probabilities, LISTED);
}
