import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseRun } from '../../src/answer/run.ts';
import { Problem } from '../../src/core/errors.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { parseConditions } from '../../src/lab/conditions.ts';
import { PRESETS } from '../../src/lab/presets.ts';
import { keyOf } from '../../src/lab/results.ts';
import { experiment, townModel, towns } from '../support/lab.ts';

const of = (outcomes, name) => outcomes.filter(({ strategy }) => strategy === name);
const runs = (outcomes) => outcomes.filter(({ format }) => format === 'citeloop-run');
const fired = (outcomes) => outcomes.filter(({ rounds }) => rounds[0].reading.fired);

test('every strategy starts from one draft, made once, and is charged for it', async () => {
  const { model, calls } = townModel();
  const { outcomes, progress } = await experiment(
    ['baseline', 'self-refine', 'random:match=nli', 'overlap', 'attribution', 'nli', 'auto'],
    { model },
  );
  expect(calls.filter(({ draft }) => draft)).toHaveLength(24);
  expect(progress).toMatchObject({ done: 168, failed: 0, total: 168 });
  const odd = outcomes.filter(({ item_id }) => item_id === 't1');
  expect(new Set(odd.map((run) => parseRun(run).draft.text)).size).toBe(1);
  expect(
    odd
      .slice(0, 6)
      .map(({ strategy, usage, scores }) => [strategy, usage.calls, scores.citation_recall]),
  ).toEqual([
    ['baseline', 1, 0],
    ['self-refine', 3, 1],
    ['overlap', 2, 1],
    ['attribution', 2, 1],
    ['nli', 2, 1],
    ['auto', 1, 1],
  ]);
});

test('random fires exactly as often as the strategy it matches, and on other items', async () => {
  const { outcomes } = await experiment(['random:match=nli', 'nli']);
  const [chance, nli] = ['random:match=nli', 'nli'].map((name) =>
    fired(of(outcomes, name)).map(({ item_id }) => item_id),
  );
  expect([chance.length, nli.length]).toEqual([12, 12]);
  expect(chance).not.toEqual(nli);
  expect(of(outcomes, 'random:match=nli')[0].settings.rate).toBe(0.5);
});

test.each(['nli', 'overlap', 'auto'])('a threshold moves the trigger of %s', async (name) => {
  const rows = towns(1);
  rows[0].passages[0].text = 'The bridge of Town0 dates from 1900.';
  const { outcomes } = await experiment([`${name}:threshold=0.7`, `${name}:threshold=0.9`], {
    rows,
  });
  expect(outcomes.map(({ rounds: [{ reading }] }) => [reading.threshold, reading.fired])).toEqual([
    [0.7, false],
    [0.9, true],
  ]);
});

describe('noise', () => {
  test('adds labelled passages that are close to the question and hold no answer', async () => {
    const rows = towns(12);
    rows[5].passages[0].text += ' That was after 1900.';
    const [run] = (await experiment(['baseline'], { rows, limit: 1, settings: { noise: 10 } }))
      .outcomes;
    const added = run.passages.filter(({ id }) => run.gold.distractors.includes(id));
    expect([run.passages.length, added.length]).toEqual([12, 10]);
    for (const { text } of added) expect(text).toMatch(/^The bridge of Town(?![05] )\d+ opened/);
  });

  test('comes from the collection when the questions have no passages', async () => {
    const collection = new Search(towns(9).map(({ id, passages }) => ({ id, ...passages[0] })));
    const rows = [{ question: towns(1)[0].question, passage_id: 't0' }];
    const [run] = (
      await experiment(['baseline'], { rows, collection, settings: { k: 1, noise: 3 } })
    ).outcomes;
    expect(run.passages.map(({ id }) => id).sort()).toEqual(['t0', ...run.gold.distractors]);
    expect(run.scores.rfcp_chance).toBe(1 / 4);
  });
});

describe('long runs', () => {
  const ALL = ['baseline', 'self-refine', 'random:match=nli', 'nli'];
  const gist = (outcomes) =>
    runs(outcomes)
      .map((run) => [keyOf(run), run.answer, run.usage.calls].join())
      .sort();

  test('pausing anywhere, at any concurrency, and resuming gives the runs of one sitting', async () => {
    const rows = towns(6);
    const whole = gist((await experiment(ALL, { rows })).outcomes);
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 1, max: 24 }),
        fc.integer({ min: 1, max: 4 }),
        async (at, concurrency) => {
          const [entries, pause] = [[], new AbortController()];
          const first = townModel((_, call) => call === at && pause.abort());
          const paused = await experiment(ALL, {
            rows,
            entries,
            concurrency,
            model: first.model,
            signal: pause.signal,
          });
          expect(paused.progress).toMatchObject({ failed: 0, done: paused.outcomes.length });
          const drafted = entries.filter(({ key }) => key !== undefined).length;
          const second = townModel();
          expect(
            gist((await experiment(ALL, { rows, entries, model: second.model })).outcomes),
          ).toEqual(whole);
          expect(second.calls.filter(({ draft }) => draft)).toHaveLength(6 - drafted);
        },
      ),
      { numRuns: 25 },
    );
  });

  test('concurrency is reached and not passed', async () => {
    let [now, most] = [0, 0];
    const { model } = townModel(async () => {
      most = Math.max(most, ++now);
      await new Promise((resolve) => setTimeout(resolve, 5));
      now--;
    });
    await experiment(['baseline', 'nli'], { model, concurrency: 8 });
    expect(most).toBe(8);
  });

  test('a failed item is recorded, the rest go on, and resuming tries it alone', async () => {
    const entries = [];
    const broken = townModel(({ town }) => {
      if (town === 2) throw new Problem('model', 'The server fell over.');
    });
    const first = await experiment(['baseline', 'nli'], { entries, model: broken.model });
    expect(first.progress).toMatchObject({ done: 46, failed: 2 });
    expect(first.results.filter(({ failure }) => failure)).toMatchObject(
      Array(2).fill({ item_id: 't2', failure: 'The server fell over.' }),
    );
    const { model, calls } = townModel();
    expect((await experiment(['baseline', 'nli'], { entries, model })).progress).toMatchObject({
      done: 48,
      failed: 0,
    });
    expect(calls).toHaveLength(1);
  });

  test('a dead server stops the run after five items', async () => {
    const { model, calls } = townModel(() => Promise.reject(new Problem('model', 'No answer.')));
    await expect(experiment(['baseline'], { model })).rejects.toThrow(
      /5 failures in a row. No answer/,
    );
    expect(calls).toHaveLength(5);
  });

  test('a lost GPU stops it at once, and the item that lost it goes last the next time', async () => {
    const entries = [];
    const { model } = townModel(
      ({ town }) => town === 1 && Promise.reject(new Problem('device', 'The GPU gave up.')),
    );
    for (const done of [1, 23]) {
      await expect(experiment(['baseline'], { entries, model })).rejects.toThrow(/GPU gave up/);
      expect(runs(entries)).toHaveLength(done);
    }
  });
});

describe('conditions', () => {
  test.each(Object.entries(PRESETS))('the preset %s can be run', (_, { strategies, reasoning }) => {
    expect(
      parseConditions(strategies, reasoning ? 'reasoning' : 'cited').map(({ name }) => name),
    ).toEqual(strategies);
  });

  test.each([
    ['cfg1', /not a strategy for questions with passages. Choose from: auto/],
    ['constructor', /not a strategy/],
    ['auto:critique=self', /auto has no setting "critique"/],
    ['nli:threshold=', /threshold is a number from 0.01 to 1/],
    ['nli:rounds=1.5', /whole number/],
    ['nli:keep=never', /one of better, always/],
    ['random:match=nli', /not in the list/],
  ])('%s is refused', (name, message) =>
    expect(() => parseConditions([name], 'cited')).toThrow(message),
  );

  test('any name is read or refused', () => {
    const name = fc.array(
      fc.constantFrom('nli', 'random', 'cfg1', ':', '=', '/', 'rate', 'match', 'temperatures', '1'),
    );
    fc.assert(
      fc.property(name, fc.constantFrom('cited', 'reasoning'), (parts, task) => {
        try {
          expect(parseConditions([parts.join('')], task)).toHaveLength(1);
        } catch (error) {
          expect(error).toBeInstanceOf(Problem);
        }
      }),
    );
  });
});

test('a failure during repair is a failed run, and is tried again', async () => {
  const entries = [];
  const { model } = townModel(({ draft }) => {
    if (!draft) throw new Problem('model', 'It answered 500.');
  });
  const first = await experiment(['baseline', 'nli'], { rows: towns(2), model, entries });
  expect(first.progress).toMatchObject({ done: 3, failed: 1 });
  const second = await experiment(['baseline', 'nli'], { rows: towns(2), entries });
  expect(second.progress).toMatchObject({ done: 4, failed: 0 });
});

test('runs name the model that the server named, and an experiment never holds two', async () => {
  const entries = [];
  const serving = (name) => {
    const { model, calls } = townModel();
    const generate = async (...call) => ({
      ...(await model.generate(...call)),
      served: name(calls.length),
    });
    return { rows: towns(4), entries, model: { ...model, generate } };
  };
  const swapped = /came from old, and the server now answers with new/;
  await expect(
    experiment(
      ['baseline', 'nli'],
      serving((call) => (call < 3 ? 'old' : 'new')),
    ),
  ).rejects.toThrow(swapped);
  await expect(
    experiment(
      ['baseline', 'nli'],
      serving(() => 'new'),
    ),
  ).rejects.toThrow(swapped);
  const { outcomes } = await experiment(
    ['baseline', 'nli'],
    serving(() => 'old'),
  );
  expect(outcomes.map((run) => parseRun(run).models.generator)).toEqual(Array(8).fill('old'));
});
