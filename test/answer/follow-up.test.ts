import { expect, test } from 'vitest';
import { ask } from '../../src/answer/ask.ts';
import { refersBack } from '../../src/answer/follow-up.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { countries } from '../support/collections.ts';
import { scripted } from '../support/models.ts';

const earlier = {
  question: 'What is the capital of Peru?',
  answer: 'The capital of Peru is Lima [1].',
};
const retriever = new Search([
  { id: 'chile', title: 'Chile', text: 'The currency of Chile is the peso.' },
  { id: 'peru', title: 'Peru', text: 'The currency of Peru is the sol.' },
]);

async function follow(question: string, ...lines: string[]) {
  const { model, requests } = scripted([...lines, 'The currency of Peru is the sol [1].']);
  const run = await ask(
    question,
    { retriever, model, verifier: overlapVerifier },
    { earlier, strategy: 'baseline', settings: { k: 1 } },
  );
  return { run, requests };
}

test.each([
  ['What is its currency?', 'surely'],
  ['And Chile?', 'surely'],
  ['How many people live there?', 'surely'],
  ['Why is that?', 'surely'],
  ['What is the currency?', 'perhaps'],
  ['What is the currency of Chile?', 'no'],
  ['What is structuring?', 'no'],
  ['Does Chile print its own money?', 'no'],
  ['What is structuring, and what is the penalty for it?', 'no'],
  ['Can a bank tell a customer that it filed a SAR?', 'no'],
  ['How many lakes are there in Chile?', 'no'],
  ['Is it illegal to split cash deposits?', 'no'],
  ['How long does it take to file a report?', 'no'],
  ['What does it mean when a bank files a report?', 'no'],
  ['Which rules changed this year?', 'no'],
  ['Is it safe to visit?', 'surely'],
  ['Is it close to the sea?', 'surely'],
  ['When did it agree to join?', 'surely'],
])('"%s" refers back: %s', (question, refers) => expect(refersBack(question)).toBe(refers));

test('a follow-up is rewritten before the search, and the Run keeps both', async () => {
  const { run, requests } = await follow(
    'What is its currency?',
    '"What is the currency of Peru?"\nMore.',
  );
  expect(run).toMatchObject({
    asked: 'What is its currency?',
    question: 'What is the currency of Peru?',
    passages: [{ id: 'peru' }],
    usage: { calls: 2 },
  });
  expect(requests[1].messages.at(-1).content).toContain('Question: What is the currency of Peru?');
});

test.each([
  'The currency of Peru is the sol.',
  'What is the capital of Peru?',
  'What is its currency?',
  '',
])('the rewrite "%s" is not used, and the earlier subject is', async (rewrite) => {
  const { run } = await follow('What is its currency?', rewrite);
  expect([run.question, run.passages[0].id]).toEqual([
    'What is its currency? (about: Peru)',
    'peru',
  ]);
});

test('a question that stands alone costs no call, and one that the model leaves alone is not changed', async () => {
  expect((await follow('What is the currency of Peru?')).run.usage.calls).toBe(1);
  expect(
    (await follow('Which currency is oldest?', 'Which currency is oldest?')).run,
  ).not.toHaveProperty('asked');
});

const BHUTAN = { question: 'What is the capital of Bhutan?', answer: 'It is Thimphu [1].' };
const unfinished = (question) => ({ question, answer: '' });

function after(turns, question) {
  const { model } = scripted(['It is so [1].', 'It is so [1].']);
  const ports = { retriever: new Search(countries()), model, verifier: overlapVerifier };
  return ask(question, ports, { earlier: turns, strategy: 'baseline' });
}

test.each([
  [[BHUTAN, unfinished('What is its population?')]],
  [[unfinished('Tell me about Bhutan')]],
  [[BHUTAN, { question: 'What is the currency?', answer: 'It is the ngultrum [1].' }]],
])('the subject outlasts turns that were stopped, or did not name it: %j', async (turns) => {
  const run = await after(turns, 'What is its population?');
  expect([run.question, run.passages[0].id]).toEqual([
    'What is its population? (about: Bhutan)',
    'bhutan-population',
  ]);
});

test.each([
  'Is it illegal to split cash deposits?',
  'And are split cash deposits illegal?',
  'Is this illegal, splitting cash deposits?',
])('"%s" is on a new subject', async (question) => {
  const run = await after([BHUTAN], question);
  expect([run.question, run.passages.map(({ id }) => id)]).toEqual([question, ['deposits']]);
});

test('a question that points back at nothing says so', async () => {
  const { model } = scripted(['The population of Ghana is 2 million [1].']);
  const run = await ask('What is its population?', {
    retriever: new Search(countries()),
    model,
    verifier: overlapVerifier,
  });
  expect(run.warnings).toEqual([expect.stringMatching(/nothing was asked before/)]);
});
