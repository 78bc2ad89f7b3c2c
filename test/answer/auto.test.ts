import { describe, expect, test, vi } from 'vitest';
import { ask } from '../../src/answer/ask.ts';
import { caveats, removedCount, story } from '../../src/answer/describe.ts';
import { describeEdit } from '../../src/answer/strategies/auto/edits.ts';
import { NO_ANSWER } from '../../src/answer/toolkit/styles.ts';
import { Problem } from '../../src/core/errors.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { tally } from '../../src/core/verify/report.ts';
import { answered } from '../support/asking.ts';
import { scripted, type Line } from '../support/models.ts';

const QUESTION = 'When did the Velmar bridge open?';
const PASSAGES = [
  {
    id: 'bridge',
    title: 'Velmar bridge',
    text: 'The Velmar bridge opened in 1974. The Velmar bridge is 1,280 metres long.',
  },
  { id: 'river', title: 'Orna', text: 'The river Orna floods every spring.' },
];
const ELSEWHERE = { id: 'toll', title: 'Tolls', text: 'Lorries pay a toll of 12 crowns.' };
const GOOD = 'The Velmar bridge opened in 1974 [1].';
const WRONG = 'The Velmar bridge opened in 1947 [1].';
const RIVER = 'The river Orna floods every spring [2].';

async function play(lines: Line[], options = {}) {
  const { question = QUESTION, verifier = overlapVerifier } = options;
  const { model, requests } = scripted(lines);
  const collection = new Search([...PASSAGES, ELSEWHERE]);
  const retriever = {
    search: async (query, k) =>
      query === question
        ? { hits: PASSAGES.map((hit) => ({ ...hit, score: 1 })), method: 'keyword' }
        : collection.search(query, k),
  };
  const run = await answered(question, { retriever, model, verifier }, options);
  const steps = run.edits?.map(({ action, outcome }) => `${action} ${outcome}`);
  return { run, requests, steps };
}

test('auto is the default, and a draft that passes costs one call', async () => {
  const { run, steps } = await play([`${GOOD} ${RIVER}`]);
  expect(run).toMatchObject({ strategy: 'auto', answer: `${GOOD} ${RIVER}`, usage: { calls: 1 } });
  expect(steps).toEqual([]);
});

test('a critique with no strategy still means whole-answer revision', async () => {
  const { run } = await play([GOOD], { settings: { critique: 'generic' } });
  expect(run).toMatchObject({ strategy: 'nli', settings: { critique: 'generic' } });
});

test('a sentence gets its verdict while the model is still writing', async () => {
  const seen = [];
  const model = {
    ...scripted([]).model,
    async generate(_, { onText }) {
      onText('The Velmar bridge opened in 1974. [');
      onText('1] The river');
      await vi.waitFor(() => expect(seen).toContain('draft: supported'));
      onText(' Orna floods every spring [2].');
      return { finish: 'stop', promptTokens: 1, completionTokens: 1 };
    },
  };
  const judge = vi.fn(overlapVerifier.judge);
  const run = await ask(
    'Velmar bridge or river Orna?',
    {
      retriever: { search: async () => ({ hits: PASSAGES, method: 'keyword' }) },
      model,
      verifier: { ...overlapVerifier, judge },
    },
    { onUpdate: ({ stage, checked }) => seen.push(`${stage}: ${checked[0]?.verdict}`) },
  );
  expect(run.answer).toBe(`${GOOD} ${RIVER}`);
  expect(judge).toHaveBeenCalledTimes(2);
});

describe('with no further call', () => {
  test('a draft that went round in circles says each thing once', async () => {
    const text = `${GOOD} ${RIVER} ${GOOD} ${RIVER} The Velmar bridge op`;
    const { run } = await play([{ text, finish: 'length' }]);
    expect(run).toMatchObject({
      answer: `${GOOD} ${RIVER}`,
      truncated: false,
      usage: { calls: 1 },
    });
  });

  test('a last sentence that is cut off, and no repeat, stays marked', async () => {
    const { run } = await play([{ text: `${GOOD} Zebras cross it on`, finish: 'length' }]);
    expect(run).toMatchObject({ answer: `${GOOD} Zebras cross it on`, truncated: true });
  });

  test.each([
    ['The river Orna floods every spring [1].', RIVER, 'recite kept'],
    ['The river Orna floods every spring.', RIVER, 'recite kept'],
    ['The river Orna floods every spring [1][2].', RIVER, 'trim kept'],
    [
      'The river Orna floods, and the Velmar bridge opened in 1974.',
      'The river Orna floods, and the Velmar bridge opened in 1974 [1][2].',
      'recite kept',
    ],
    ['Lorries pay a toll of 12 crowns [1].', 'Lorries pay a toll of 12 crowns [3].', 'search kept'],
  ])('%j becomes %j', async (sentence, mended, step) => {
    const { run, steps } = await play([`${GOOD} ${sentence}`]);
    expect(run).toMatchObject({ answer: `${GOOD} ${mended}`, usage: { calls: 1 } });
    expect(run.sentences.map(({ verdict }) => verdict)).toEqual(['supported', 'supported']);
    expect(steps).toEqual([step]);
  });

  test('a sentence that no passage bears on stays, marked', async () => {
    const { run } = await play([`${GOOD} Pigs fly [2].`]);
    expect(run.sentences[1]).toMatchObject({ text: 'Pigs fly.', verdict: 'unconfirmed' });
    expect(run.edits.map(describeEdit)).toEqual([expect.stringMatching(/^Sentence 2: no passage/)]);
    expect(story(run).at(-1)).toMatch(/1 sentence could not be supported, and stays/);
  });
});

describe('rewriting', () => {
  test('changes only what failed, from a prompt with only the passage that matters', async () => {
    const { run, requests } = await play([`${WRONG} ${RIVER}`, `${GOOD} The Orna is wet [2].`]);
    expect(run).toMatchObject({ answer: `${GOOD} ${RIVER}`, usage: { calls: 2 } });
    const [draft, rewrite] = requests.map(({ messages }) => JSON.stringify(messages));
    expect(rewrite).toContain('opened in 1974');
    expect(rewrite).not.toContain('Orna');
    expect(rewrite.length).toBeLessThan(draft.length / 2);
  });

  test('draws on a passage that a new search found', async () => {
    const right = 'Lorries pay a toll of 12 crowns [3].';
    const { run } = await play([`${GOOD} Lorries pay a toll of 90 crowns [1].`, right]);
    expect(run.answer).toBe(`${GOOD} ${right}`);
    expect(run.passages[2].id).toBe('toll');
  });

  test.each([
    ['The Velmar bridge opened in 1980 [1].', 'unsupported'],
    [NO_ANSWER, 'unsupported'],
    ['', 'unsupported'],
    [{ text: 'The Velmar bridge opened in 1974', finish: 'length' }, 'unsupported'],
    ['The Velmar bridge is 1,280 metres long [1].', 'beside-the-point'],
    ['The Velmar bridge opened [1].', 'beside-the-point'],
    [RIVER, 'beside-the-point'],
  ])('to %j is discarded as %s', async (reply, outcome) => {
    const { run, steps } = await play([`${WRONG} ${RIVER}`, reply]);
    expect(run.answer).toBe(`${WRONG} ${RIVER}`);
    expect(steps.at(-1)).toBe(`rewrite ${outcome}`);
  });

  test.each([
    [1, GOOD],
    [0, WRONG],
  ])('of a wrong figure, with a contradiction of %d, gives %j', async (contradiction, answer) => {
    const judge = async (pairs) =>
      pairs.map(({ evidence, claim }) =>
        evidence.includes(claim) ? { support: 1, contradiction: 0 } : { support: 0, contradiction },
      );
    const verifier = { id: 'literal', threshold: 0.5, nli: true, judge };
    expect((await play([WRONG, GOOD, GOOD], { verifier })).run.answer).toBe(answer);
  });

  test('that only repeats the mistake is followed by the question afresh, without it', async () => {
    const { run, requests, steps } = await play([WRONG, WRONG, GOOD]);
    expect(steps.slice(-2)).toEqual(['rewrite unsupported', 'rewrite kept']);
    expect(run.answer).toBe(GOOD);
    expect(JSON.stringify(requests[2].messages)).not.toMatch(/1947|Orna/);
  });

  test('may not swap a side remark for a repeat of the answer', async () => {
    const draft = `${GOOD} It is 900 metres long [1].`;
    expect((await play([draft, GOOD])).run.answer).toBe(draft);
    const right = 'It is 1,280 metres long [1].';
    expect((await play([draft, right])).run.answer).toBe(`${GOOD} ${right}`);
  });

  test('may not bring in an “it” that meant something else in its passage', async () => {
    const opened = 'The bridge opened in 1974 [1].';
    const hits = (title) => [
      { id: 'a', title: 'Velmar bridge', text: 'The bridge opened in 1974.', score: 1 },
      { id: 'b', title, text: 'It is 60 metres long.', score: 1 },
    ];
    const answerWith = async (title) => {
      const { model } = scripted([
        `${opened} The bridge is 90 metres long [2].`,
        'It is 60 metres long [2].',
      ]);
      const retriever = { search: async () => ({ hits: hits(title), method: 'keyword' }) };
      return (await answered(QUESTION, { retriever, model, verifier: overlapVerifier })).answer;
    };
    expect(await answerWith('Velmar bridge')).toBe(`${opened} It is 60 metres long [2].`);
    expect(await answerWith('Kesh bridge')).toBe(`${opened} The bridge is 90 metres long [2].`);
  });

  test('ends with the first rewrite that is discarded', async () => {
    const [long, right] = ['900', '1,280'].map((n) => `The Velmar bridge is ${n} metres long [1].`);
    const draft = `${RIVER} ${WRONG} ${long}`;
    expect((await play([draft, WRONG, right])).run).toMatchObject({
      answer: draft,
      usage: { calls: 2 },
    });
    expect((await play([draft, GOOD, right])).run.answer).toBe(`${RIVER} ${GOOD} ${right}`);
  });

  test('is left out with no rounds, or with no room', async () => {
    expect((await play([WRONG], { settings: { rounds: 0 } })).run.answer).toBe(WRONG);
    const tooLong = new Problem('context', 'Too long.');
    const { run } = await play([WRONG, tooLong, tooLong]);
    expect(run).toMatchObject({ answer: WRONG, warnings: [expect.stringMatching(/no room/)] });
  });

  test('can be stopped, and what was mended stays', async () => {
    const stop = new AbortController();
    const onUpdate = ({ stage, text }) => stage === 'revise' && text && stop.abort();
    const draft = `${WRONG} The river Orna floods every spring.`;
    const { run } = await play([draft, GOOD], { signal: stop.signal, onUpdate });
    expect(run).toMatchObject({ stopped: true, answer: `${WRONG} ${RIVER}`, sentences: [] });
  });
});

describe('a guess', () => {
  test('is an answer after all if the passages can put it right', async () => {
    const question = 'When did the Velmar bridge first open?';
    const { run } = await play(['The bridge opened in 1947 or 1948.', GOOD], { question });
    expect(run).toMatchObject({ answer: GOOD, abstained: false });
  });

  test('about something that the passages never name is declined with no further call', async () => {
    const question = 'When did the Atlantis bridge open?';
    const { run } = await play(['The Atlantis bridge opened in 1850.'], { question });
    expect(run).toMatchObject({ answer: NO_ANSWER, abstention: 'guess', usage: { calls: 1 } });
  });
});

describe('the strict setting', () => {
  const settings = { strict: true };

  test('removes what stays unconfirmed, says so, and does not raise the score', async () => {
    const draft = `${GOOD} Pigs fly [2].`;
    const [{ run }, { run: lenient }] = [await play([draft], { settings }), await play([draft])];
    expect(run.answer).toBe(GOOD);
    expect(describeEdit(run.edits.at(-1))).toMatch(/removed.*Pigs fly/);
    expect(caveats(run)).toEqual(['1 sentence that could not be confirmed was removed.']);
    expect(tally(run.sentences, removedCount(run))).toBe(tally(lenient.sentences));
  });

  test('declines when nothing is left', async () => {
    const { run } = await play([WRONG, WRONG, WRONG], { settings });
    expect(run).toMatchObject({ answer: NO_ANSWER, abstained: true, abstention: 'unsupported' });
  });
});

describe('re-citing', () => {
  const scoring = (score) => ({
    id: 'scripted',
    threshold: 0.5,
    nli: true,
    judge: async (pairs) =>
      pairs.map(({ evidence }) => ({ support: score(evidence), contradiction: 0 })),
  });

  test.each([
    [0.06, []],
    [0.99, [1, 2]],
  ])('to two passages that together give %d cites %j', async (support, citations) => {
    const verifier = scoring((evidence) =>
      /Orna/.test(evidence) && /Velmar/.test(evidence) ? support : 0,
    );
    const draft = 'The Velmar bridge opened in 1974 and the river Orna floods every spring.';
    const { run } = await play([draft], { verifier, settings: { rounds: 0 } });
    expect(run.sentences[0].citations).toEqual(citations);
  });

  test('that finds one passage for a guess makes it an answer', async () => {
    const verifier = scoring((evidence) =>
      Number(/Orna/.test(evidence) && !/Velmar/.test(evidence)),
    );
    const options = {
      verifier,
      question: 'What happens yearly?',
      settings: { rounds: 0, decline: true },
    };
    const draft = 'The bridge sees water rise each spring [1].';
    expect((await play([draft], { ...options, strategy: 'baseline' })).run.abstention).toBe(
      'guess',
    );
    expect((await play([draft], options)).run).toMatchObject({
      abstained: false,
      sentences: [{ citations: [2] }],
    });
  });
});
