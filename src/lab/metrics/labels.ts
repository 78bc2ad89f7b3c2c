// Scores that compare what an answer cites with a data set's labels. They need no judge.

import type { Gold } from '../datasets/item.ts';

export interface LabelScores {
  rfcp?: number;
  rfcp_chance?: number;
  rfcp_strict?: number;
  rfcp_strict_chance?: number;
  attribution_precision?: number;
  attribution_recall?: number;
}

function shareOf(ids: readonly string[], test: (id: string) => boolean): number {
  return ids.filter(test).length / (ids.length || 1);
}

/** The share of these passages that are relevant. Null if there are none, or no labels. */
export function relevantShare(
  ids: readonly string[],
  { relevant, distractors }: Gold,
): number | null {
  if (ids.length === 0 || !(relevant ?? distractors)) return null;
  return shareOf(ids, (id) => relevant?.includes(id) ?? !distractors!.includes(id));
}

/** `cited` and `shown` are passage ids, each once. RFCP is undefined where nothing is cited. */
export function scoreLabels(
  cited: readonly string[],
  shown: readonly string[],
  gold: Gold,
): LabelScores {
  const { answering, cited: reference } = gold;
  const rfcp = relevantShare(cited, gold);
  const answers = (id: string): boolean => answering!.includes(id);
  return {
    ...(rfcp !== null && { rfcp, rfcp_chance: relevantShare(shown, gold)! }),
    ...(cited.length > 0 &&
      answering && {
        rfcp_strict: shareOf(cited, answers),
        rfcp_strict_chance: shareOf(shown, answers),
      }),
    ...(reference?.length && {
      attribution_precision: shareOf(cited, (id) => reference.includes(id)),
      attribution_recall: shareOf(reference, (id) => cited.includes(id)),
    }),
  };
}
