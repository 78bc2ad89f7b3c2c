// SQuAD questions with their passage shuffled among four others, and an answer to explain.

import type { AttributionRequest, Passage } from '../../src/core/ports.ts';
import { seeded, shuffled } from '../../src/core/random.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { dataFile, rowsOf } from './bench.ts';

export const SPLITS = ['tune', 'test'] as const;

export interface Case extends Omit<AttributionRequest, 'method'> {
  id: string;
  passages: Passage[];
  references: string[];
  /** The place of the passage that holds the answer, from 0. */
  right: number;
  /** Whether the other four are from the same article. */
  related: boolean;
}

interface Question {
  id: string;
  question: string;
  answers: string[];
  passage_id: string;
}

export function holdsAnswer(text: string, references: readonly string[]): boolean {
  return references.some((answer) => text.toLowerCase().includes(answer.toLowerCase()));
}

/** Its own passage, and one that lacks the answer. */
export function pairOf({ passages, right }: Case): [Passage, Passage] {
  return [passages[right]!, passages[right === 0 ? 1 : 0]!];
}

/** The splits share no article. The answer is the first reference, with no citation. */
export async function* squadCases(
  args: Arguments,
  split: (typeof SPLITS)[number],
): AsyncGenerator<Case> {
  const all = await rowsOf<Passage>(dataFile(args, 'squad/passages.jsonl'));
  const questions = await rowsOf<Question>(dataFile(args, 'squad/questions.jsonl'));
  const titles = [...new Set(all.map(({ title }) => title))];
  const pool = all.filter(({ title }) => titles.indexOf(title) % 2 === SPLITS.indexOf(split));
  const byId = new Map(pool.map((passage) => [passage.id, passage]));
  const own = questions.filter(({ passage_id }) => byId.has(passage_id));

  for (const [i, row] of shuffled(own, seeded('attribution')).entries()) {
    const { id, question, answers } = row;
    const [gold, related, random] = [byId.get(row.passage_id)!, i % 2 === 1, seeded(id)];
    const others = shuffled(pool, random).filter(
      (p) => p !== gold && (p.title === gold.title) === related && !holdsAnswer(p.text, answers),
    );
    if (others.length < 4) continue;
    const passages = shuffled([gold, ...others.slice(0, 4)], random);
    const text = answers[0]!.replace(/\.?$/, '.').replace(/^./, (first) => first.toUpperCase());
    const sentences = [{ text, citations: [] }];
    const right = passages.indexOf(gold);
    yield { id, question, passages, sentences, references: answers, right, related };
  }
}
