import { expect, test } from 'vitest';
import { stillAnswers } from '../../src/answer/toolkit/relevance.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { withHeads } from '../support/models.ts';

const keeps = (question, before, after) =>
  stillAnswers(
    { question, before, after, cited: [{ title: '', text: after }], rest: [] },
    overlapVerifier,
  );

test('a rewrite may give the same answer in other words', async () => {
  expect(
    await keeps(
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
])('the same answer about another %s does not answer', async (_, question, before, after) => {
  expect(await keeps(question, before, after)).toBe(false);
});

test('a "not" put into the sentence answers only if the passage has it, or the question asks whether', async () => {
  const denial = (question, text) =>
    stillAnswers(
      {
        question,
        before: 'Sarn hosted the harbour race in 1991.',
        after: 'Sarn did not host the harbour race in 1991.',
        cited: [{ title: 'Sarn', text }],
        rest: [],
      },
      overlapVerifier,
    );
  const when = 'When did Sarn host the harbour race?';
  expect(await denial(when, 'The harbour race of 1991 was held off Sarn.')).toBe(false);
  expect(await denial(when, 'Sarn never hosted the harbour race, not even in 1991.')).toBe(true);
  expect(await denial('Did Sarn host the harbour race in 1991?', 'Pell hosted it in 1991.')).toBe(
    true,
  );
});

test.each([
  ['The Treaty of Sarn was signed by Odile Varga.', true],
  ['The Treaty of Pell was signed by Mira Solen.', false],
  ['Mira Solen was born in 1911.', false],
])('beside other sentences, %j keeps to the topic: %s', async (after, stays) => {
  const rewrite = {
    question: 'Who signed the Treaty of Sarn?',
    before: 'The Treaty of Sarn was signed by Mira Solen.',
    after,
    cited: [{ title: '', text: after }],
    rest: ['Ines Harkov signed the Treaty of Sarn.'],
  };
  expect(await stillAnswers(rewrite, withHeads().verifier)).toBe(stays);
});
