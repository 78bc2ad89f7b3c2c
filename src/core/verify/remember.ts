// A verifier that judges each pair once. A revision repeats most of its draft.

import type { Judgement, Pair, Verifier } from '../ports.ts';

/** It never forgets, so make one for each answer. */
export function remembering(verifier: Verifier): Verifier {
  const known = new Map<string, Judgement>();
  const key = ({ evidence, claim }: Pair): string => JSON.stringify([evidence, claim]);
  return {
    ...verifier,
    async judge(pairs) {
      const fresh = pairs.filter((pair) => !known.has(key(pair)));
      const judgements = fresh.length > 0 ? await verifier.judge(fresh) : [];
      fresh.forEach((pair, i) => known.set(key(pair), judgements[i]!));
      return pairs.map((pair) => known.get(key(pair))!);
    },
  };
}
