// A verifier that judges each pair once. A revision repeats most of its draft.

import type { Judgement, Pair, Verifier } from '../ports.ts';

function once<Given extends unknown[], Result>(
  work: (...given: Given) => Promise<Result>,
): typeof work {
  const known = new Map<string, Result>();
  return async (...given) => {
    const key = JSON.stringify(given);
    if (!known.has(key)) known.set(key, await work(...given));
    return known.get(key)!;
  };
}

/** It never forgets, so make one for each answer. */
export function remembering(verifier: Verifier): Verifier {
  const { heads } = verifier;
  const known = new Map<string, Judgement>();
  const key = ({ evidence, claim }: Pair): string => JSON.stringify([evidence, claim]);
  return {
    ...verifier,
    heads: heads && {
      version: heads.version,
      weigh: once((pair) => heads.weigh(pair)),
      isClaim: once((sentence, signals) => heads.isClaim(sentence, signals)),
      answers: once((question, answer) => heads.answers(question, answer)),
    },
    async judge(pairs) {
      const fresh = pairs.filter((pair) => !known.has(key(pair)));
      const judgements = fresh.length > 0 ? await verifier.judge(fresh) : [];
      fresh.forEach((pair, i) => known.set(key(pair), judgements[i]!));
      return pairs.map((pair) => known.get(key(pair))!);
    },
  };
}
