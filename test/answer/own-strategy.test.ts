// A strategy is one declaration and one line in the list. Everything else must follow from those.

import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod/mini';
import { story } from '../../src/answer/describe.ts';
import { askCommand } from '../../src/cli/ask/index.ts';
import { ask, defineStrategy, overlapVerifier, parseRun, Search, whole } from '../../src/index.ts';
import { parseConditions } from '../../src/lab/conditions.ts';
import { fromLink, toLink } from '../../src/library/link.ts';
import { chosenFor, parsePreferences } from '../../src/library/preferences.ts';
import { Arguments, helpFor } from '../../src/terminal/arguments.ts';
import { chosenStrategy } from '../../src/terminal/strategy-flags.ts';
import { fieldsOf } from '../../src/ui/shared/settings-form.ts';
import { experiment, studyOf, towns } from '../support/lab.ts';
import { scripted } from '../support/models.ts';
import { BRIDGE, BRIDGE_QUESTION } from '../support/reflecting.ts';

vi.mock('../../src/answer/strategies/index.ts', async (listed) => {
  const { defineStrategy } = await import('../../src/answer/toolkit/strategy.ts');
  const { oneOf, whole } = await import('../../src/answer/toolkit/setting.ts');
  const z = await import('zod/mini');
  const quote = defineStrategy({
    name: 'quote',
    summary: 'Copy a passage, with no model',
    settings: {
      which_one: whole(1, [1, 2], 'The passage to copy'),
      tone: oneOf('plain', ['plain', 'loud'], 'How to say it'),
    },
    trace: z.object({ copied: z.string() }),
    async run(job, { which_one, k }) {
      const { source } = job.number(await job.search(job.question, k))[which_one - 1];
      job.record({ copied: source.title });
      return `${source.text} [${which_one}]`;
    },
    describe: ({ copied }) => [`Copied ${copied}.`],
  });
  return { LISTED: [...(await listed()).LISTED, quote] };
});

describe('a listed strategy', () => {
  test('is in the help, and its flags choose it and are checked', async () => {
    expect(helpFor(askCommand)).toMatch(/\n {2}quote +Copy a passage, with no model\n/);
    expect(helpFor(askCommand)).toMatch(/--which-one N +quote: The passage to copy \(1\)/);
    expect(helpFor(askCommand)).toMatch(/--tone NAME +quote: How to say it: plain, loud \(plain\)/);
    const chosen = (line) =>
      chosenStrategy(new Arguments('ask', askCommand.flags, line.split(' ')));
    expect(await chosen('--which-one 2')).toMatchObject({
      strategy: { name: 'quote' },
      settings: { which_one: 2 },
    });
    await expect(chosen('--which-one 3')).rejects.toThrow(/whole number from 1 to 2, not "3"/);
    await expect(chosen('--tone loud --strategy auto')).rejects.toThrow(/for the quote strategy/);
  });

  test('is in the settings form, and what is chosen there is stored', () => {
    const saved = parsePreferences('{"strategy":"quote"}');
    const [which, tone] = fieldsOf(saved.strategy, saved);
    expect(which).toMatchObject({ label: 'The passage to copy', value: 1, limits: [1, 2] });
    expect(tone.options.map(([value]) => value)).toEqual(['plain', 'loud']);
    const reloaded = parsePreferences(JSON.stringify({ ...saved, ...which.changeTo(2) }));
    expect(fieldsOf('quote', reloaded)[0].value).toBe(2);
    expect(chosenFor('quote', reloaded)).toEqual({ which_one: 2 });
    expect(chosenFor('quote', { ...saved, ...which.changeTo(7) })).toEqual({});
  });

  test('is a condition in a study, with its settings and its trace', async () => {
    const ran = await experiment(['baseline', 'quote', 'quote:which_one=2'], { rows: towns(4) });
    const scores = studyOf(ran).report.strategies.map(({ name, str_em }) => [name, str_em]);
    expect(scores).toEqual([
      ['baseline', 100],
      ['quote', 100],
      ['quote:which_one=2', 0],
    ]);
    const run = parseRun(ran.outcomes.find(({ strategy }) => strategy === 'quote:which_one=2'));
    expect([run.settings.which_one, story(run)]).toEqual([2, ['Copied Soup.']]);
    expect(() => parseConditions(['quote:upper=1'], 'cited')).toThrow(/It has which_one, tone/);
  });
});

describe('a caller’s own strategy', () => {
  const narrow = {
    name: 'narrow',
    summary: 'Answer from the best passages alone',
    settings: { best: whole(1, [1, 5], 'How many passages to keep') },
    trace: z.array(z.string()),
    async run(job, { best }) {
      const hits = await job.search(job.question, best);
      job.record(hits.map(({ id }) => id));
      return job.draftFrom(hits);
    },
  };
  const ports = () => ({
    retriever: new Search(BRIDGE),
    model: scripted(['The Velmar bridge opened in 1974 [1][2]. Pigs fly [1].']).model,
    verifier: overlapVerifier,
  });

  test('answers, is verified, and its Run survives a file and a link', async () => {
    const options = { strategy: defineStrategy(narrow), settings: { best: 2 } };
    const run = await ask(BRIDGE_QUESTION, ports(), options);
    expect(run).toMatchObject({ strategy: 'narrow', settings: { best: 2 } });
    expect(run.trace.toSorted()).toEqual(['length', 'opening']);
    expect(run.sentences.map(({ verdict }) => verdict)).toEqual(['supported', 'unconfirmed']);
    expect(parseRun(JSON.parse(JSON.stringify(run)))).toEqual(run);
    expect(await fromLink(await toLink([run]))).toEqual([run]);
  });

  test('needs a name of its own that the Lab could write', async () => {
    expect(() => defineStrategy({ ...narrow, name: 'a:b' })).toThrow(/letters, digits/);
    const asking = (strategy) => ask(BRIDGE_QUESTION, ports(), { strategy });
    await expect(asking({ ...narrow, name: 'auto' })).rejects.toThrow(/another name/);
    await expect(asking('narrow')).rejects.toThrow(/Choose from: auto, /);
  });
});
