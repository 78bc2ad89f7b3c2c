// The attributor on the real stand-in model.

import { beforeAll, expect, test } from 'vitest';
import { readReliance } from '../../src/answer/toolkit/reliance.ts';
import { METHODS } from '../../src/core/ports.ts';
import { loadAttributor } from '../../src/models/node/weights.ts';
import { babbler, DOCS, REQUEST, standInFolder } from '../support/attribution.ts';

let attributor;
beforeAll(async () => {
  attributor = await loadAttributor(await standInFolder(), 'small', true);
});

test.each(METHODS)('%s finds each sentence’s passage, whatever it cites', async (method) => {
  const steps = [];
  const found = await attributor.attribute(
    { ...REQUEST, method },
    { onProgress: (step) => steps.push(step) },
  );
  expect(found).toMatchObject({ method, model: 'small', standIn: true, plausible: true });
  expect(
    found.sentences.map(({ passages }, i) =>
      readReliance(passages, REQUEST.sentences[i].citations, method),
    ),
  ).toMatchObject([
    { score: 1, citedNotUsed: [] },
    { citedNotUsed: [1], usedNotCited: expect.arrayContaining([3]) },
  ]);
  expect(steps[0].msLeft).toBeGreaterThan(0);
  expect(steps.map(({ done }) => done)).toEqual(
    steps.map(({ done }) => done).sort((a, b) => a - b),
  );
  expect(steps.at(-1).done).toBeCloseTo(1);
  if (method === 'ablation') return expect(found.words).toEqual([]);
  const { words } = found.sentences[0];
  const { passage, part, start, end } = found.words[words.indexOf(Math.max(...words))];
  expect(DOCS[passage - 1][part].slice(start, end)).toMatch(/^(?:Ilse|Brandt)$/);
});

test('a job is cancelled midway, and jobs that were waiting still run', async () => {
  const stop = new AbortController();
  let reached = 0;
  const onProgress = ({ done }) => (reached = done) > 0.1 && stop.abort();
  const jobs = [
    attributor.attribute(REQUEST, { signal: stop.signal, onProgress }),
    attributor.estimate(REQUEST),
  ];
  await expect(jobs[0]).rejects.toThrow(/abort/i);
  expect(reached).toBeLessThan(0.2);
  expect(await jobs[1]).toBeGreaterThan(0);
});

test('weights that cannot have written the answer give no heat map', async () => {
  const broken = await loadAttributor(await babbler('shards'), 'broken', false);
  expect(await broken.attribute(REQUEST)).toMatchObject({
    plausible: false,
    words: [],
    sentences: [{ words: [] }, { words: [] }],
  });
});

test('a writer is held to its own words more strictly than a stand-in is', async () => {
  const sentences = [{ text: 'A local firm drew up the plans.', citations: [] }];
  const request = {
    ...REQUEST,
    passages: DOCS.slice(0, 1),
    sentences,
    method: 'ablation',
    verbatim: true,
  };
  const writer = await loadAttributor(await standInFolder(), 'small', false);
  expect([
    (await attributor.attribute(request)).plausible,
    (await writer.attribute(request)).plausible,
  ]).toEqual([true, false]);
});
