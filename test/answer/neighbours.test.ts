import { describe, expect, test } from 'vitest';
import { story } from '../../src/answer/describe.ts';
import { NO_ANSWER } from '../../src/answer/toolkit/styles.ts';
import { reranked } from '../../src/core/retrieval/rerank.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { answered } from '../support/asking.ts';
import { BRIDGE, by, reflecting, words, yes } from '../support/reflecting.ts';

const QUESTION = 'When was the Velmar bridge painted?';
const TOLL = { id: 'toll', title: 'Tolls', text: 'Lorries pay a toll of 12 crowns.' };

async function play(
  strategy,
  rules,
  settings = {},
  { passages = [...BRIDGE, TOLL], reranker } = {},
) {
  const { model, ...seen } = reflecting(rules);
  const ports = { model, retriever: new Search(passages), reranker };
  const run = await answered(QUESTION, ports, { strategy, settings });
  return { run, ...seen };
}

describe('flare', () => {
  const draft = (p: number) => [
    ...words('The Velmar bridge opened in 1974'),
    { ' [1].': 0.1 },
    ...words(' Lorries pay a toll of'),
    { ' 99': p },
    ' crowns [1].',
  ];
  const rules = (p: number, again = 'Lorries pay a toll of 12 crowns [2].') => ({
    write: (last) => (last.includes('Already said') ? again : draft(p)),
  });

  test('leaves a sure draft alone, however unsure its citations are', async () => {
    const { run } = await play('flare', rules(0.9), { k: 1 });
    expect([run.usage.calls, run.lookups]).toEqual([1, []]);
    expect(story(run)).toEqual([expect.stringContaining('did not search again')]);
  });

  test('searches for an unsure sentence without its doubtful word, and writes on from there', async () => {
    const { run, requests } = await play('flare', rules(0.2), { k: 1 });
    expect(run.lookups).toMatchObject([
      { sentence: 2, unsure: [{ word: '99', probability: 0.2 }], passages: [2] },
    ]);
    expect(run.lookups[0].query).toMatch(/toll of crowns$/);
    expect(run.answer).toBe(
      'The Velmar bridge opened in 1974 [1]. Lorries pay a toll of 12 crowns [2].',
    );
    expect(run.sentences.map(({ verdict }) => verdict)).toEqual(['supported', 'supported']);
    expect(requests[1].last).not.toContain('99');
  });

  test('keeps the sentence if the new search gives none, and obeys its settings', async () => {
    const { run } = await play('flare', rules(0.2, NO_ANSWER), { k: 1 });
    expect([run.lookups[0].after, run.answer]).toEqual([null, run.draft.text]);
    for (const settings of [{ searches: 0 }, { threshold: 0.1 }])
      expect((await play('flare', rules(0.2), settings)).run.usage.calls).toBe(1);
  });
});

describe('crag', () => {
  const write = () => 'The Velmar bridge is painted red [1].';

  test('drops poor passages, and shows the model only the useful part of a good one', async () => {
    const filler =
      'Ducks swim nearby in the summer months, and people come to feed them bread. '.repeat(3);
    const long = { ...BRIDGE[0], text: `${filler}The Velmar bridge is painted red.` };
    const relevance = by({ 'painted red': yes(0.9) }, yes(0.1));
    const { run, asked } = await play(
      'crag',
      { write, relevance },
      {},
      { passages: [long, BRIDGE[1]] },
    );
    expect(run.grading).toMatchObject({
      action: 'correct',
      query: null,
      grades: [{ passage: 1, kept: [{ start: filler.length }] }, { passage: null }],
    });
    expect(asked('write')[0].last).not.toMatch(/Ducks|1,280/);
    expect(run.passages).toMatchObject([long]);
    expect(run.sentences[0].verdict).toBe('supported');
  });

  test.each([
    [0.1, 'incorrect', ['toll']],
    [0.5, 'ambiguous', ['toll', 'opening']],
  ])('with grades of %d, searches again by a new query', async (grade, action, ids) => {
    const rules = {
      write,
      query: () => 'bridge toll lorries',
      relevance: by({ crowns: yes(0.9), 1974: yes(grade) }, yes(0)),
    };
    const { run } = await play('crag', rules, { k: 2 });
    expect(run.grading).toMatchObject({ action, query: 'bridge toll lorries' });
    expect(run.passages.map(({ id }) => id)).toEqual(ids);
  });

  test('warns if everything is poor, and refuses grades in the wrong order', async () => {
    const { run } = await play('crag', { write, query: () => 'bridge', relevance: () => yes(0.1) });
    expect([run.passages.length, ...run.warnings]).toEqual([
      1,
      expect.stringContaining('graded poor'),
    ]);
    await expect(play('crag', {}, { lower: 0.9, upper: 0.2 })).rejects.toThrow(/Swap/);
  });
});

describe('best-of-n', () => {
  const replies = (...lines) => ({ write: () => lines.shift() });
  const [GOOD, BAD] = [
    'The Velmar bridge is painted red [1].',
    'The Velmar bridge has nine golden towers [1].',
  ];

  test('samples with new seeds, and keeps the answer that verifies best', async () => {
    const { run, requests } = await play(
      'best-of-n',
      replies(BAD, NO_ANSWER, GOOD, `${GOOD} ${BAD}`),
    );
    expect([run.answer, run.draft.text]).toEqual([GOOD, BAD]);
    expect(run.samples.map(({ kept }) => kept)).toEqual([false, false, true, false]);
    expect(requests.map(({ temperature }) => temperature)).toEqual([0, 0.7, 0.7, 0.7]);
    expect(new Set(requests.map(({ seed }) => seed)).size).toBe(4);
  });

  test('keeps the draft in a tie, and never an empty sample', async () => {
    const { run } = await play('best-of-n', replies(BAD, '', BAD.replace('nine', 'ten')), {
      samples: 3,
    });
    expect(run.answer).toBe(BAD);
  });
});

describe('a reranker', () => {
  const reranker = {
    id: 'cross',
    score: async (_, passages) => passages.map(({ text }) => (text.includes('floods') ? 0.9 : 0.1)),
  };

  test('brings up a passage from beyond the first k', async () => {
    const { hits } = await reranked(new Search(BRIDGE), reranker).search(QUESTION, 1);
    expect(hits).toMatchObject([{ id: 'river', score: 0.9 }]);
  });

  test('serves any strategy that asks, and grades for crag', async () => {
    const rules = { write: () => 'The river Orna floods every spring [1].' };
    const { run } = await play('baseline', rules, { rerank: true }, { reranker });
    expect([run.passages[0].id, run.models.reranker]).toEqual(['river', 'cross']);
    const { run: graded } = await play('crag', rules, { rerank: true }, { reranker });
    expect([graded.grading.grader, graded.usage.calls]).toEqual(['cross', 1]);
    expect((await play('baseline', rules, {}, { reranker })).run.passages[0].id).toBe('opening');
  });
});
