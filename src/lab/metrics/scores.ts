// Every score of one answer. A score that does not apply to it is absent, which is not the same as 0.

import * as z from 'zod/mini';
import type { Passage, Verifier } from '../../core/ports.ts';
import { readAnswer } from '../../core/text/answer.ts';
import type { Gold } from '../datasets/item.ts';
import { mean } from '../statistics.ts';
import { firstLine, hits, stripCitations, wholeHits } from './answers.ts';
import { scoreAsAlce, scoreCitations } from './citations.ts';
import { scoreLabels } from './labels.ts';

const Maybe = z.optional(z.number());

/** From 0 to 1, except `words`. */
export const Scores = z.object({
  words: z.number(),
  str_em: Maybe,
  str_hit: Maybe,
  citation_recall: Maybe,
  citation_precision: Maybe,
  rfcp: Maybe,
  rfcp_chance: Maybe,
  rfcp_strict: Maybe,
  rfcp_strict_chance: Maybe,
  attribution_precision: Maybe,
  attribution_recall: Maybe,
});
export type Scores = z.infer<typeof Scores>;

export interface Answer {
  question?: string;
  output: string;
  passages: readonly (Passage & { sent?: string })[];
  gold: Gold;
}

export interface Scoring {
  /** Null leaves out the scores that need one. It should remember, as pairs come up again. */
  judge: Verifier | null;
  alce: boolean;
  /** For an experiment of version 1: answers are found as ALCE finds them, and the judge reads only whole passages. */
  earlier?: boolean;
}

/** A question with no answer in its passages counts in the abstention rates, and nowhere else. */
export async function scoreAnswer(
  { question, output, passages, gold }: Answer,
  { judge, alce, earlier }: Scoring,
): Promise<Scores> {
  const sentences = readAnswer(output, passages.length);
  const text = alce ? stripCitations(firstLine(output)) : sentences.map((s) => s.text).join(' ');
  const words = text.match(/\S+/g)?.length ?? 0;
  if (gold.unanswerable) return { words };

  const { answers = [] } = gold;
  const said = sentences.map((sentence) => sentence.text);
  const found = (alce || earlier ? hits(text, answers) : wholeHits(said, answers)).map(Number);
  const cited = new Set(sentences.flatMap((s) => s.citations.map((n) => passages[n - 1]!.id)));
  const shown = passages.map(({ id }) => id);
  return {
    words,
    ...(found.length > 0 && { str_em: mean(found), str_hit: Math.min(...found) }),
    ...(judge &&
      (await (alce
        ? scoreAsAlce(output, passages, judge)
        : scoreCitations(output, passages, judge, question, earlier)))),
    ...scoreLabels([...cited], shown, gold),
  };
}

/** What an item scores when it ends in an error: nothing, wherever an answer would be scored. */
export function failedScores(gold: Gold): Scores {
  if (gold.unanswerable) return { words: 0 };
  return {
    words: 0,
    citation_recall: 0,
    citation_precision: 0,
    ...(gold.answers?.length && { str_em: 0, str_hit: 0 }),
    ...(gold.cited?.length && { attribution_precision: 0, attribution_recall: 0 }),
  };
}
