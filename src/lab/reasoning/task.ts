// The two reasoning tasks behind one face.

import type { Puzzle } from '../datasets/item.ts';
import { CHOICE_FORMAT, choiceQuestion, gradeChoice } from './choice.ts';
import { gradePaths, GRAPH_FORMAT, graphQuestion, shortestWeights } from './paths.ts';

export const OUTCOMES = ['right', 'wrong', 'unreadable'] as const;

export interface Grade {
  /** As read from the reply. */
  answer: string | null;
  outcome: (typeof OUTCOMES)[number];
}

export interface Task {
  question: string;
  /** Tells the model how to end its reply. */
  format: string;
  /** For a reader of the trace. The model never sees it. */
  expected: string;
  grade(reply: string): Grade;
}

export function taskFor(puzzle: Puzzle): Task {
  return 'edges' in puzzle
    ? {
        question: graphQuestion(puzzle),
        format: GRAPH_FORMAT,
        expected: `Total weight ${shortestWeights(puzzle).join(', then ')}`,
        grade: (reply) => gradePaths(reply, puzzle),
      }
    : {
        question: choiceQuestion(puzzle),
        format: CHOICE_FORMAT,
        expected: puzzle.answer,
        grade: (reply) => gradeChoice(reply, puzzle),
      };
}
