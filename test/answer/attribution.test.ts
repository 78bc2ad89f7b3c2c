import { expect, test } from 'vitest';
import { ask } from '../../src/answer/ask.ts';
import { caveats, story } from '../../src/answer/describe.ts';
import { describeReliance, readReliance, requestFor } from '../../src/answer/toolkit/reliance.ts';
import { Problem } from '../../src/core/errors.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { heatOf } from '../../src/ui/answer/heat.ts';
import { highlight } from '../../src/ui/shared/highlight.ts';
import { always, answered } from '../support/asking.ts';
import { DOCS, scriptedAttributor } from '../support/attribution.ts';
import { experiment, studyOf } from '../support/lab.ts';
import { scripted } from '../support/models.ts';

const GOOD = 'The Velmar bridge was designed by Ilse Brandt [2].';
const MISCITED = 'The Velmar bridge was designed by Ilse Brandt [1].';

function play(lines, attributor, options = {}) {
  const retriever = always(DOCS.map((doc) => ({ ...doc, id: doc.title })));
  const ports = { retriever, model: scripted(lines).model, attributor };
  return answered('Who designed the Velmar bridge?', ports, {
    strategy: 'attribution',
    ...options,
  });
}

test.each([
  [[1, 9, 0], [2], 'gradient', ['It cites what it relied on.']],
  [[1, 9, 0], [1], 'gradient', ['Cited but not used: [1].', 'Used but not cited: [2].']],
  [[8, 9, -3], [2, 3], 'ablation', ['Cited but not used: [3].', 'Used but not cited: [1].']],
  [[1, 9, 0], [], 'attnlrp', ['Used but not cited: [2].']],
  [[0.1, 0.2, -1], [2], 'ablation', [expect.stringMatching(/^No single passage/)]],
])('scores %j with citations %j', (scores, citations, method, lines) => {
  expect(describeReliance(readReliance(scores, citations, method))).toEqual(lines);
});

test('shading keeps the text whole, and leaves faint and negative words plain', () => {
  const words = [
    [0, 3],
    [4, 7],
    [8, 11],
    [12, 15],
  ].map(([start, end]) => ({ passage: 1, part: 'text', start, end }));
  const runs = highlight('one two <b> six.', heatOf(words, [2, -9, 4, 0.01]));
  expect(runs.map(({ text, mark }) => ({ text, heat: mark?.heat ?? 0 }))).toEqual([
    { text: 'one', heat: 0.5 },
    { text: ' two ', heat: 0 },
    { text: '<b>', heat: 1 },
    { text: ' six.', heat: 0 },
  ]);
});

test('it is quiet when a sentence relies on what it cites', async () => {
  const { attributor, requests } = scriptedAttributor();
  const snapshots = [];
  const run = await play([GOOD], attributor, {
    settings: { method: 'ablation' },
    onUpdate: (s) => snapshots.push(s),
  });
  expect(run.rounds[0].reading).toMatchObject({
    fired: false,
    sentences: [{ score: 1, shares: [0, 1, 0] }],
  });
  expect(requests).toMatchObject([{ method: 'ablation', verbatim: true }]);
  expect(snapshots.filter(({ headway }) => headway)).toMatchObject([{ stage: 'trigger' }]);
  expect(caveats(run)).toEqual([]);
});

test('it fires on reliance elsewhere, measures each answer once, and names a stand-in', async () => {
  const { attributor, requests } = scriptedAttributor({ standIn: true });
  const run = await play([MISCITED, GOOD], attributor);
  expect(run).toMatchObject({
    answer: GOOD,
    rounds: [{ kept: true }],
    settings: { method: 'gradient' },
  });
  expect(requests).toHaveLength(2);
  expect(story(run)[0]).toMatch(/did not pass the test of relying on what it cites/);
  expect(caveats(run)).toEqual([expect.stringMatching(/stand-in, scripted/)]);
});

test.each([
  [scriptedAttributor({ plausible: false }).attributor, /too unlikely/],
  [
    {
      id: 'x',
      standIn: false,
      attribute: () => Promise.reject(new Problem('context', 'Too long.')),
    },
    /Too long/,
  ],
])('with no reading, the draft stands and the Run says why', async (attributor, why) => {
  const run = await play([MISCITED], attributor);
  expect(run).toMatchObject({
    answer: MISCITED,
    rounds: [],
    warnings: [expect.stringMatching(why)],
  });
});

test('a draft’s words are explained without the passages that auto found for them later', async () => {
  const [first, later] = DOCS.slice(1).map((doc) => ({ ...doc, id: doc.title, score: 1 }));
  const search = async (query) => ({
    hits: [/cod/.test(query) ? later : first],
    method: 'keyword',
  });
  const { model } = scripted([`${MISCITED} Kesh exports salted cod [1].`]);
  const run = await ask('Who designed the Velmar bridge?', {
    retriever: { search },
    model,
    verifier: overlapVerifier,
  });
  expect(run).toMatchObject({ shown: 1, sentences: [{ citations: [1] }, { citations: [2] }] });
  expect(requestFor(run, run.sentences, 'gradient')).toMatchObject({
    passages: [DOCS[1]],
    verbatim: true,
  });
  expect(requestFor(run, run.sentences.slice(1), 'gradient')).toMatchObject({
    passages: DOCS.slice(1),
    verbatim: false,
  });
});

test('Stop during attribution keeps the draft', async () => {
  const stop = new AbortController();
  const attribute = async (_, { signal }) => (stop.abort(), signal.throwIfAborted());
  const run = await play([GOOD], { id: 'x', standIn: false, attribute }, { signal: stop.signal });
  expect(run).toMatchObject({ stopped: true, answer: GOOD });
});

test('in the Lab it takes a method, and the report names a stand-in', async () => {
  const { attributor, requests } = scriptedAttributor({ standIn: true });
  const done = await experiment(['baseline', 'attribution:method=attnlrp'], {
    attributor,
    limit: 4,
  });
  expect(new Set(requests.map(({ method }) => method))).toEqual(new Set(['attnlrp']));
  expect(studyOf(done).report.groups[0].caveats.join()).toMatch(/stand-in/);
});
