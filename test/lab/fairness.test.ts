// Conditions differ in one thing at a time, and an experiment says what it was.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPrompts, writePrompts } from '../../src/answer/toolkit/prompts-file.ts';
import { Problem } from '../../src/core/errors.ts';
import { checkResumable } from '../../src/lab/experiment.ts';
import { PRESETS } from '../../src/lab/presets.ts';
import { partsOf } from '../../src/lab/report/layout.ts';
import { scriptedAttributor } from '../support/attribution.ts';
import { fixture } from '../support/files.ts';
import { experiment, studyOf, townModel, towns } from '../support/lab.ts';
import { reflecting } from '../support/reflecting.ts';

const of = (outcomes, name) => outcomes.filter(({ strategy }) => strategy === name);
const guessing = () =>
  townModel((reply) => void (reply.text = 'Dragons ate seven pies [1].')).model;
const offTopic = () => towns(1).map((row) => ({ ...row, passages: row.passages.slice(1) }));

describe('declining', () => {
  const declined = async (strategies, options?) =>
    (
      await experiment(strategies, { rows: offTopic(), model: guessing(), ...options })
    ).outcomes.map(({ abstained, usage }) => [abstained, usage.calls]);

  test('is on in auto alone, so the baseline is the model’s own and Self-Refine always refines', async () => {
    const [baseline, refined, auto] = await declined(['baseline', 'self-refine', 'auto']);
    expect([baseline, refined, auto[0]]).toEqual([[false, 1], [false, 3], true]);
  });

  test('can be chosen for one condition or for all', async () => {
    const first = (rows) => rows.map(([abstained]) => abstained);
    expect(first(await declined(['baseline:decline', 'auto:decline=no']))).toEqual([true, false]);
    expect(first(await declined(['nli'], { settings: { decline: true } }))).toEqual([true]);
  });

  test('stays on everywhere in an experiment of version 1', async () =>
    expect(await declined(['self-refine'], { version: 1 })).toEqual([[true, 1]]));
});

test('each trigger has a control with its rate, critique and rule for keeping', async () => {
  const done = await experiment(PRESETS.conditions.strategies);
  for (const trigger of ['overlap', 'attribution', 'nli']) {
    const [own, chance] = [trigger, `random:match=${trigger}`].map((name) =>
      of(done.outcomes, name).filter(({ rounds }) => rounds[0].reading.fired),
    );
    expect([own.length, chance.length]).toEqual([12, 12]);
    for (const { rounds, settings } of chance)
      expect([rounds[0].reading.trigger, rounds[0].critique.kind, settings.keep]).toEqual([
        'random',
        'targeted',
        'better',
      ]);
  }
  const { report } = studyOf(done);
  const tests = report.groups[0].comparisons.filter(({ metric }) => metric === 'citation_f1');
  expect(tests.filter((c) => c.isolates).map((c) => [c.strategy, c.against, c.differs])).toEqual([
    ['overlap', 'random:match=overlap', { trigger: ['overlap', 'random'] }],
    ['attribution', 'random:match=attribution', { trigger: ['attribution', 'random'] }],
    ['nli', 'self-refine:critique=targeted:keep=better', { trigger: ['nli', 'always'] }],
    ['nli', 'random:match=nli', { trigger: ['nli', 'random'] }],
  ]);
  expect(tests.find((c) => c.strategy === 'auto').differs).toEqual({
    trigger: ['nli', 'never'],
    decline: ['true', 'false'],
  });
  expect(JSON.stringify(partsOf(report)[0].tables)).toContain('trigger: nli (random)');
});

test('a draft’s attribution is worked out once, also across a pause', async () => {
  const [{ attributor, requests }, entries, pause] = [
    scriptedAttributor(),
    [],
    new AbortController(),
  ];
  const options = { rows: towns(4), attributor, entries };
  const { model } = townModel((_, call) => call === 7 && pause.abort());
  await experiment(PRESETS.critiques.strategies, { ...options, model, signal: pause.signal });
  const { progress } = await experiment(PRESETS.critiques.strategies, options);
  expect([progress.done, requests.length]).toEqual([28, 4]);
});

test('closed-book sees no passage, and searches nothing', async () => {
  const { model, requests } = reflecting({ write: () => 'It opened in 1900.' });
  const rows = towns(1).map(({ question, qa_pairs }) => ({ question, qa_pairs }));
  const [run] = (await experiment(['closed-book'], { rows, model })).outcomes;
  expect(run).toMatchObject({
    passages: [],
    abstained: false,
    scores: { str_em: 1, citation_recall: 0 },
  });
  expect(requests.map(({ last }) => last)).toEqual([rows[0].question]);
});

describe('Self-RAG', () => {
  const docs = Array.from({ length: 15 }, (_, i) => ({
    title: `T${i}`,
    text: `Bridge ${i} is old.`,
  }));
  const start = (strategies, options?) =>
    experiment(strategies, {
      rows: [{ question: 'Which bridge is old?', docs }],
      model: reflecting({ write: () => 'Bridge 0 is old.' }).model,
      ...options,
    });
  const used = ({ outcomes }) => outcomes.map((run) => [run.settings.k, run.passages.length]);

  test('takes as many of a file’s passages as it records', async () => {
    const names = [
      'baseline',
      'self-rag',
      'self-rag:k=10',
      'self-rag:top_k=40',
      'self-rag:preset=citation_heavy',
    ];
    expect(
      used(await start(names))
        .map(String)
        .sort(),
    ).toEqual(['10,10', '10,10', '15,15', '5,5', '5,5']);
    expect(used(await start(['self-rag'], { settings: { self_rag: { k: 7 } } }))).toEqual([[7, 7]]);
  });

  test('is reported by its retrieval rate and its ratings, and has no trigger', async () => {
    const { report } = studyOf(await start(PRESETS.retrieval.strategies));
    expect(report.strategies.map((row) => row.retrieval_rate)).toEqual([
      null,
      100,
      100,
      100,
      100,
      0,
    ]);
    expect(report.strategies[1]).toMatchObject({
      trigger_rate: null,
      mean_relevance: expect.closeTo(0.8),
      mean_support: expect.closeTo(0.9),
      mean_utility: 0.5,
    });
    const sweep = partsOf(report)[0].charts.at(-1).draw(500).svg.source;
    expect(sweep).toMatch(/Retrieval threshold.*self-rag: retrieval rate/s);
  });

  test('is not added to an experiment of version 1, whose other runs are', async () => {
    const entries = [];
    await expect(start(['self-rag', 'baseline'], { version: 1, entries })).rejects.toThrow(
      /corrected since/,
    );
    expect(entries.flatMap(({ strategy }) => strategy ?? [])).toEqual(['baseline']);
  });
});

describe('prompts', () => {
  const PROMPTS =
    'system: Be brief.\nexamples: []\nrevise: |\n  Mend: {critique}\n  {question}\nfeedback: Well?';

  test('from a file reach the model and the attributor', async () => {
    const [{ model, requests }, spy] = [
      reflecting({ write: () => 'Soup is {question} [2].' }),
      scriptedAttributor(),
    ];
    const settings = { prompts: readPrompts(PROMPTS, 'p.yaml') };
    await experiment(['self-refine', 'attribution'], {
      rows: towns(1),
      model,
      settings,
      attributor: spy.attributor,
    });
    expect(requests[0].messages).toMatchObject([{ content: 'Be brief.' }, { role: 'user' }]);
    expect(requests.slice(1, 3).map(({ last }) => last)).toEqual([
      'Well?',
      'Mend: Soup is {question} [2].\nWhen did the bridge of Town0 open?',
    ]);
    expect(spy.requests[0].prompts).toMatchObject({ system: 'Be brief.', examples: [] });
  });

  test('keep experiments apart, as the earlier rules do, unless they are the usual ones', async () => {
    const start = (options?) => experiment(['baseline'], { limit: 2, ...options });
    const withFile = (text) => start({ settings: { prompts: readPrompts(text, 'p') } });
    const [usual, changed, earlier] = [
      await start(),
      await withFile(PROMPTS),
      await start({ version: 1 }),
    ];
    const { groups, report } = studyOf(usual, changed, earlier);
    expect(groups.map(({ repeats }) => repeats)).toEqual([0, 0, 0]);
    expect(report.across.map((one) => one.groups.length)).toEqual([2]);
    expect(() => checkResumable(usual.experiment, changed.experiment, '')).toThrow(
      /set of prompts/,
    );
    for (const syntax of ['yaml', 'json'])
      expect((await withFile(writePrompts({}, syntax))).experiment.prompts_digest).toBe(
        usual.experiment.prompts_digest,
      );
  });

  test.each([
    ['system: a\nsytem: b', /p, line 2: there is no prompt "sytem"/],
    ['revise: Again.', /revise lacks \{critique\}/],
    ['system: Use {passages}.', /\{passages\}, which would not be filled in/],
    ['system: [a]', /must be text/],
    ['examples: none', /must list/],
  ])('%j is refused', (text, message) => expect(() => readPrompts(text, 'p')).toThrow(message));

  test('of version 1 open', () =>
    expect(readPrompts(fixture('prompts-v1.yaml'), 'p')).toMatchObject({
      feedback: 'What is wrong?',
      examples: [{ answer: 'At two [1].' }],
    }));

  test('any file is read or refused', () => {
    const piece = fc.constantFrom(
      'system',
      'revise',
      'examples',
      ': ',
      '\n',
      '|',
      ' ',
      '{critique}',
      '[]',
      '"',
      '```',
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        try {
          expect(readPrompts(pieces.join(''), 'p')).toBeTypeOf('object');
        } catch (error) {
          expect(error).toBeInstanceOf(Problem);
        }
      }),
    );
  });
});

test.each([
  ['baseline', { rounds: 2 }, /setting rounds would be ignored/],
  ['nli,random:match=nli', { rate: 0.2 }, /setting rate would be ignored/],
  ['auto', { self_rag: { beam: 2 } }, /settings file would be ignored/],
  ['nli', { prompts: { segment: 'Hi.' } }, /prompts \(segment\) would be ignored/],
  ['nli,random:match=nli:rate=0.2', {}, /no setting "rate"/],
  ['nli:keep=better:keep=always', {}, /given twice/],
  ['flare,random:match=flare', {}, /has no trigger/],
  ['closed-book:rerank', {}, /no setting "rerank"/],
])('%s with %j is refused', (names, settings, message) =>
  expect(experiment(names.split(','), { settings })).rejects.toThrow(message),
);
