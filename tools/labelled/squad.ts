// SQuAD's questions beside their paragraphs, and as statements.

import type { Passage } from '../../src/core/ports.ts';
import { seeded, shuffled } from '../../src/core/random.ts';
import { sentences } from '../../src/core/text/sentences.ts';
import { overlap } from '../../src/core/text/words.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { dataFile, rowsOf, splitOf, type Split } from './files.ts';

export interface Asked {
  split: Split;
  question: string;
  /** None if the paragraph does not answer it. */
  answers: string[];
  passage: Passage;
}

/** In a fixed random order. A third of the articles is held out. */
export async function squad(args: Arguments, file: 'questions' | 'questions-v2'): Promise<Asked[]> {
  const passages = await rowsOf<Passage>(dataFile(args, 'squad/passages.jsonl'));
  const byId = new Map(passages.map((passage) => [passage.id, passage]));
  type Row = Pick<Asked, 'question' | 'answers'> & { passage_id: string; is_impossible: boolean };
  const rows = await rowsOf<Row>(dataFile(args, `squad/${file}.jsonl`));
  return shuffled(rows, seeded(file)).map(({ question, answers, passage_id, is_impossible }) => {
    const passage = byId.get(passage_id)!;
    return {
      split: splitOf(passage.title, 3),
      question: question.trim(),
      answers: is_impossible ? [] : answers,
      passage,
    };
  });
}

/** Those that share most words with the question come first. */
export function closestFirst(question: string, all: readonly string[]): string[] {
  return all.toSorted((a, b) => overlap(question, b) - overlap(question, a));
}

/** The paragraph's sentences that hold an answer, and its others. */
export function partSentences({ question, answers, passage }: Asked): [string[], string[]] {
  const all = closestFirst(question, sentences(passage.text));
  const holds = (sentence: string): boolean => answers.some((answer) => sentence.includes(answer));
  return [all.filter(holds), all.filter((sentence) => !holds(sentence))];
}

/** Questions whose words make a statement as they stand, with the answer put in. */
const STATEMENTS: [RegExp, string][] = [
  [/^(?:Who|What) (is|was|are|were) (the (?:(?!\w+ed\b)[^,])+)$/, '$2 $1 ANSWER'],
  [
    /^(?:Who|What|Which)(?: (?!did|does|do|is|was)[a-z]+)? ((?!need|speed)[a-z]{3,}ed|won|led|wrote|became|made|took|gave|sang) ((?:the|an?|in|to|[A-Z]\w+) (?:(?!\b(?:did|does|do)\b).)+)$/,
    'ANSWER $1 $2',
  ],
  [
    /^(?:When|Where|(?:In w|W)hat year) (was|were|is) (.+) ([a-z]+ed|built|born|held)$/,
    '$2 $1 $3 in ANSWER',
  ],
  [/^How many ((?:[a-z]+ ){1,2}(?:were|are|[a-z]+ed) (?!there).+)$/, 'ANSWER $1'],
  [/^How many ((?:[a-z]+ ){1,2})(?:did) (.+) have$/, '$2 had ANSWER $1'],
  [/^What (is|are|was|were) (.+) (called|known as|made of|used for)$/, '$2 $1 $3 ANSWER'],
];

export function statementOf(question: string, answer: string): string | undefined {
  const bare = question.replace(/\s*\?$/, '');
  const [pattern, form] = STATEMENTS.find(([one]) => one.test(bare)) ?? [];
  if (!pattern) return undefined;
  const text = bare
    .replace(pattern, form!)
    .replace('ANSWER', () => answer.replace(/\.$/, ''))
    .replace(/ in (in|on) /i, ' $1 ')
    .trim();
  return `${text[0]!.toUpperCase()}${text.slice(1)}.`;
}
