// What Self-RAG's search asks of a model. prompted.ts and native.ts are the two ways to answer it.

import { readAnswer, writeAnswer } from '../../../core/text/answer.ts';
import type { Source } from '../../../core/verify/evidence.ts';
import type { Gate } from '../../toolkit/odds.ts';
import type { Candidate, Path, SearchStep } from './tree.ts';

export const ASPECTS = ['relevance', 'support', 'utility'] as const;

export interface Order {
  /** For the new candidate. */
  id: number;
  path: Path;
  decision: SearchStep['decision'];
  passage: number | null;
}

export interface Reflector {
  fits(passage: Source): Promise<boolean>;
  gate(path: Path): Promise<Gate | null>;
  /** Whether part of the question is unanswered. A model that ends its own answers is not asked. */
  lacks?(path: Path): Promise<boolean>;
  write(order: Order): Promise<Candidate>;
  /** Null if the model gave none of the labels. */
  rate(aspect: (typeof ASPECTS)[number], candidate: Candidate, path: Path): Promise<number | null>;
}

/** Every sentence of a segment cites the segment's passage, whatever numbers the model wrote. */
export function answerOf(path: readonly Pick<Candidate, 'text' | 'passage'>[]): string {
  return writeAnswer(
    path.flatMap(({ text, passage }) =>
      readAnswer(text, 0).map((s) => ({ ...s, citations: passage === null ? [] : [passage] })),
    ),
  );
}

export function wordsOf(path: readonly Pick<Candidate, 'text'>[]): string {
  return path.map(({ text }) => text).join(' ');
}
