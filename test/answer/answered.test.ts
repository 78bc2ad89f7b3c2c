import { expect, test } from 'vitest';
import { caveats, describeResult, story } from '../../src/answer/describe.ts';
import { Problem } from '../../src/core/errors.ts';
import { passagesThatAnswer } from '../../src/core/verify/answered.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { verdictWords } from '../../src/core/verify/verdicts.ts';
import { answered } from '../support/asking.ts';
import { scripted, withHeads } from '../support/models.ts';

const QUESTION = 'Who built the Velmar bridge?';
const OPENED = { id: 'a', title: '', text: 'The Velmar bridge opened in 1974.', score: 1 };
const BUILT = { id: 'b', title: '', text: 'Tolden built the Velmar bridge.', score: 1 };
const BESIDE = 'The Velmar bridge opened in 1974 [1].';

/** Only a search that looks further finds `further`. `doubt` is the chance given to what does not answer. */
function play(lines, { further = [], doubt = 0.3, ...options } = {}) {
  const { verifier = withHeads((_, answer) => (/built/.test(answer) ? 1 : doubt)).verifier } =
    options;
  const search = async (query, k) => ({
    hits: [OPENED, ...(query === QUESTION && k > 1 ? further : [])],
    method: 'keyword',
  });
  const settings = { k: 1, ...options.settings };
  return answered(
    QUESTION,
    { retriever: { search }, model: scripted(lines).model, verifier },
    { ...options, settings },
  );
}

test('auto searches once more for an answer that is beside the question', async () => {
  const run = await play([BESIDE, 'Tolden built the Velmar bridge [2].'], { further: [BUILT] });
  expect(run).toMatchObject({
    answer: 'Tolden built the Velmar bridge [2].',
    answered: true,
    models: { heads: 'scripted' },
    usage: { calls: 2 },
  });
  expect(story(run).at(-1)).toMatch(/did not seem to answer.*second try gave one/);
});

test.each([
  ['no passage answers', [BESIDE], []],
  ['the second try is not supported', [BESIDE, 'Harkov built the Velmar bridge [2].'], [BUILT]],
  ['the model fails at the second try', [BESIDE, new Problem('model', 'It broke.')], [BUILT]],
])('if %s, the answer stays, with a warning', async (_, lines, further) => {
  const run = await play(lines, { further });
  expect(run).toMatchObject({ answer: BESIDE, answered: false, abstained: false });
  expect(caveats(run)).toContain(
    'This is true to its sources, but it may not answer the question.',
  );
  expect(describeResult(run)).toBe('1 of 1 sentence supported; may not answer');
});

test('an answer stays whole if side remarks only hide the sentence that answers', async () => {
  const { verifier } = withHeads((_, answer) => Number(answer === BUILT.text));
  const draft = `${BESIDE} Tolden built the Velmar bridge [2].`;
  const run = await play([draft], { verifier, further: [BUILT], settings: { k: 2 } });
  expect(run).toMatchObject({ answer: draft, abstained: false, usage: { calls: 1 } });
});

test('the passage that answers is found far down a long list', async () => {
  const { heads } = withHeads((_, answer) => Number(/built/.test(answer))).verifier;
  const noise = Array.from({ length: 12 }, (_, i) => ({ title: '', text: `Ferry ${i} sails.` }));
  expect(await passagesThatAnswer(QUESTION, [...noise, BUILT], heads)).toEqual([BUILT]);
});

test('a passage’s footnote marks are not copied into the answer, and its own braces are', async () => {
  const text = 'Tolden built the Velmar bridge.[4] Its code is B{7}, as [5] shows.';
  const draft = 'Tolden built the Velmar bridge.{4} Its code is B{7}, as {5} shows [2].';
  const options = { further: [{ ...BUILT, text }], strategy: 'baseline', settings: { k: 2 } };
  expect((await play([draft], options)).sentences.map((sentence) => sentence.text)).toEqual([
    'Tolden built the Velmar bridge.',
    'Its code is B{7}, as {5} shows.',
  ]);
});

test('an answer that plainly does not answer is declined', async () => {
  const run = await play([BESIDE], { doubt: 0 });
  expect(run).toMatchObject({ abstention: 'unanswered', answered: false, draft: { text: BESIDE } });
  expect(caveats(run)).toEqual([expect.stringMatching(/did not answer the question/)]);
});

test('other strategies only warn, and a verifier with no heads cannot tell', async () => {
  expect(await play([BESIDE], { doubt: 0, strategy: 'baseline' })).toMatchObject({
    answer: BESIDE,
    answered: false,
  });
  const run = await play([BESIDE], { verifier: overlapVerifier });
  expect([run.answered, run.models.heads, caveats(run)]).toEqual([null, undefined, []]);
});

test('a reply from memory is a guess only if no passage answers', async () => {
  const guess = ['Harkov built it all alone [1].'];
  const options = { strategy: 'baseline', settings: { decline: true } };
  expect(await play(guess, options)).toMatchObject({ abstention: 'guess' });
  expect(await play(guess, { ...options, doubt: 1 })).toMatchObject({ abstained: false });
});

test('what auto searched for in vain is “not found”', async () => {
  const run = await play([`${BESIDE} Pigs fly.`], { doubt: 1 });
  expect(run.sentences.map(verdictWords)).toEqual(['Supported', 'Not found in the sources']);
});
