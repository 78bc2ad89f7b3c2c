import { expect, test } from 'vitest';
import { Search } from '../../src/core/retrieval/search.ts';
import { parseConditions } from '../../src/lab/conditions.ts';
import { checkResumable } from '../../src/lab/experiment.ts';
import { PRESETS } from '../../src/lab/presets.ts';
import { experiment, studyOf, towns } from '../support/lab.ts';
import { by, reflecting, yes } from '../support/reflecting.ts';

const RULES = {
  write(last) {
    const town = Number(/Town(\d+) open\?/.exec(last)[1]);
    return last.includes(`Town${town} opened`)
      ? `The bridge of Town${town} opened in ${1900 + town} [1].`
      : 'The soup is hot.';
  },
  relevance: by({ Leek: yes(0.1) }, yes(0.9)),
};
const start = (strategies, options = {}) =>
  experiment(strategies, { rows: towns(4), model: reflecting(RULES).model, ...options });

test('the loops answer from the given passages, and each is charged for its own calls alone', async () => {
  const done = await start(PRESETS['self-rag'].strategies);
  const first = done.outcomes.filter(({ item_id }) => item_id === 't1');
  expect(Object.fromEntries(first.map(({ strategy, usage }) => [strategy, usage.calls]))).toEqual({
    baseline: 1,
    auto: 1,
    'best-of-n': 4,
    'self-rag': 10,
    flare: 1,
    crag: 3,
  });
  for (const { scores, retrieval } of done.outcomes)
    expect([scores.str_em, scores.citation_recall, retrieval]).toEqual([1, 1, 'given']);
  expect(JSON.stringify(studyOf(done).report)).toContain(
    'prompted critic, which is an approximation',
  );
});

test('Self-RAG meets the same noise as the baseline, in the same order', async () => {
  const { outcomes } = await start(['baseline', 'self-rag'], { settings: { noise: 3 }, limit: 1 });
  const [base, own] = outcomes.map(({ passages, gold }) => [
    passages.map(({ id }) => id),
    gold.distractors,
  ]);
  expect(own).toEqual(base);
  expect(own[0]).toHaveLength(5);
});

test('in a collection, a preset or a condition sets how many passages Self-RAG reads', async () => {
  const collection = new Search(towns(12).map(({ id, passages }) => ({ id, ...passages[0] })));
  const rows = towns(1).map((row) => ({ ...row, passages: undefined }));
  const { outcomes } = await start(['self-rag', 'self-rag:preset=citation_heavy', 'self-rag:k=2'], {
    rows,
    collection,
  });
  expect(outcomes.map(({ tree }) => tree[0].candidates.length)).toEqual([5, 10, 2]);
});

test('a condition overrides the experiment’s settings file, which a resume must repeat', async () => {
  const settings = { self_rag: { beta: 4, beam: 2 } };
  const { outcomes, experiment: stored } = await start(['self-rag:min-support=0.1:beam=3'], {
    settings,
    limit: 1,
  });
  expect(outcomes[0].settings.self_rag).toMatchObject({ beta: 4, beam: 3, min_support: 0.1 });
  const other = { ...stored, settings: { ...stored.settings, self_rag: undefined } };
  expect(() => checkResumable(other, stored, '')).toThrow(/Self-RAG settings file was none/);
});

test('a reranked condition gets a draft of its own', async () => {
  const reranker = {
    id: 'cross',
    score: async (_, passages) => passages.map(({ title }) => Number(title === 'Soup')),
  };
  const { outcomes } = await start(['baseline', 'baseline:rerank'], { reranker, limit: 1 });
  expect(outcomes.map(({ passages }) => passages[0].title)).toEqual(['Town0', 'Soup']);
});

test.each([
  ['self-rag:beam=0', /beam is a whole number from 1 to 8/],
  ['flare:alpha=1', /no setting "alpha"/],
  ['best-of-n:samples=2.5', /whole number/],
  ['crag:lower=0.9:upper=0.1', /Swap/],
])('%s is refused', (name, message) => {
  expect(() => parseConditions([name], 'cited')).toThrow(message);
});
