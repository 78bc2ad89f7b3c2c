import { expect, test } from 'vitest';
import { stillAnswers } from '../../src/strategies/relevance.ts';

const keeps = (question, before, after) =>
  stillAnswers({ question, before, after, cited: [{ title: '', text: after }], rest: [] });

test('a rewrite may give the same answer in other words', () => {
  expect(
    keeps(
      'Who built the Sarn lighthouse?',
      'Odile Varga built the Sarn lighthouse.',
      'The Sarn lighthouse is the work of Odile Varga.',
    ),
  ).toBe(true);
});

test.each([
  [
    'subject',
    'What is the fee for overnight parking?',
    'The fee for overnight parking is 12 crowns.',
    'The fee for the ferry is 12 crowns.',
  ],
  [
    'year',
    'Who won the harbour race in 1990?',
    'Mira Solen won the harbour race in 1990.',
    'Mira Solen won the harbour race in 1974.',
  ],
])('the same answer about another %s does not answer', (_, question, before, after) => {
  expect(keeps(question, before, after)).toBe(false);
});
