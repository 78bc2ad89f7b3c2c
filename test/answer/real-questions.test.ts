// Questions on several subjects, answers that suit the writer, and what an answer says that it left out.

import { describe, expect, test } from 'vitest';
import { caveats } from '../../src/answer/describe.ts';
import { settingsFor } from '../../src/answer/registry.ts';
import { requestFor } from '../../src/answer/toolkit/reliance.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { isStrong } from '../../src/models/endpoint/models.ts';
import { always, answered } from '../support/asking.ts';
import { copier, countries, documentOf } from '../support/collections.ts';
import { scripted } from '../support/models.ts';

const retriever = new Search(countries());
const strong = (lines) => {
  const { model, requests } = scripted(lines, 4096);
  return { model: { ...model, strong: true }, requests };
};
const BASELINE = { strategy: 'baseline' };

describe('a writer’s strength', () => {
  test.each([
    [{ passages: 3, contextTokens: 2048 }, [undefined, 3, 256]],
    [{ strong: true, contextTokens: 2048 }, ['full', 5, 256]],
    [{ strong: true, contextTokens: 4096 }, ['full', 8, 448]],
    [{ strong: true, contextTokens: Infinity }, ['full', 8, 448]],
    [{ strong: true, contextTokens: 32_768 }, ['full', 12, 768]],
  ])('%j sets the prompt, the passages and the length', (model, expected) => {
    const { style, k, max_tokens } = settingsFor('auto', {}, model);
    expect([style, k, max_tokens]).toEqual(expected);
  });

  test('is read from a server’s name for it', () => {
    const names = [
      'SmolLM2-360M-Instruct',
      'qwen3:0.6b',
      'Llama-3.2-1B',
      'qwen3:4b-4bit',
      'gpt-5',
      'Qwen3-30B-A3B',
    ];
    expect(names.map((id) => isStrong({ id }))).toEqual([false, false, false, true, true, true]);
    expect(isStrong({ id: 'model.gguf', meta: { n_params: 361e6 } })).toBe(false);
  });

  test('gives a strong one far fewer examples, and attribution the same prompt', async () => {
    const opening = async (traits) => {
      const { model, requests } = copier(undefined, traits);
      const run = await answered('What is the capital of Peru?', { retriever, model }, BASELINE);
      return [
        JSON.stringify(requests[0].messages.slice(1, -1)).length,
        requestFor(run, run.sentences, 'gradient').style,
      ];
    };
    const [[brief, none], [full, style]] = [await opening({}), await opening({ strong: true })];
    expect([full < brief / 3, none, style]).toEqual([true, undefined, 'full']);
  });
});

describe('several subjects', () => {
  const ASKED = 'What are the currencies of Ghana, Laos, Atlantis and Peru?';

  test('a small writer answers for each, and the one with no answer is named', async () => {
    const { model, requests } = copier((sentence) => sentence.includes('currency'), {
      passages: 3,
    });
    const run = await answered(ASKED, { retriever, model });
    expect(
      run.sentences.map(({ text, verdict }) => `${verdict} ${text.split(' ').at(-1)}`),
    ).toEqual(['supported cedi.', 'supported kip.', 'supported sol.']);
    expect([requests.length, run.warnings]).toEqual([
      3,
      ['No confirmed answer was found for Atlantis.'],
    ]);
  });

  test('a strong writer’s table is checked cell by cell, and keeps its shape when it is re-cited', async () => {
    const { model } = strong([
      '| Country | Currency |\n|---|---|\n| Ghana | cedi |\n| Laos | golden euro coins [1] |',
      'No.',
    ]);
    const run = await answered('What are the currencies of Ghana, Laos and Peru?', {
      retriever,
      model,
    });
    expect(run.sentences.map(({ verdict, place }) => [verdict, place?.label])).toEqual([
      ['supported', 'Ghana'],
      ['unconfirmed', 'Laos'],
    ]);
    expect(run.answer).toMatch(/^\| Country \| Currency \|\n.*\n\| Ghana \| cedi \[\d\] \|/);
    expect(run.warnings).toEqual(['No confirmed answer was found for Laos or Peru.']);
  });

  test('a comparison is one question, and past eight things the rest are named', async () => {
    const { model, requests } = copier();
    await answered('Which has more population, Peru or Chad?', { retriever, model }, BASELINE);
    expect(requests).toHaveLength(1);
    const nine = 'Capitals of Ghana, Laos, Peru, Chad, Fiji, Oman, Mali, Togo and Bhutan?';
    expect((await answered(nine, { retriever, model }, BASELINE)).warnings).toEqual([
      expect.stringMatching(/8 things at most.*Bhutan/),
    ]);
  });
});

describe('an answer says', () => {
  const trade = new Search([
    {
      id: 'trade',
      title: 'Chile: trade',
      text: 'Chile exports copper, fruit, fish, paper, and wine.',
    },
    ...documentOf(
      'rules.md',
      ['The duties of a tenant are to pay rent.', 'A tenant must also heat the flat.'],
      'Duties',
    ),
  ]);
  const warnings = async (question, reply, settings = {}) =>
    (
      await answered(
        question,
        { retriever: trade, model: scripted([reply]).model },
        { ...BASELINE, settings },
      )
    ).warnings;

  test('what it left out of a list', async () => {
    expect(
      await warnings('What are the exports of Chile?', 'Chile exports copper and fruit [1].'),
    ).toEqual(['This list may be incomplete. Its source also lists “fish”, “paper”, “wine”.']);
    expect(
      await warnings(
        'What are the exports of Chile?',
        'Chile exports copper, fruit, fish, paper, and wine [1].',
      ),
    ).toEqual([]);
  });

  test('that a list goes on in passages that were not read', async () => {
    expect(
      await warnings(
        'What are the duties of a tenant?',
        'The duties of a tenant are to pay rent [1].',
        { k: 1 },
      ),
    ).toEqual([expect.stringMatching(/may be incomplete. 1 more passage .* “Duties”/)]);
  });

  test('that its passages are about something else', async () => {
    expect(await warnings('What does Uruguay export?', 'Chile exports copper [1].')).toEqual([
      expect.stringMatching(/do not mention Uruguay/),
    ]);
  });

  test('what was searched for', async () => {
    const run = await answered(
      'What is the curency of Ghanna?',
      { retriever, model: copier().model },
      BASELINE,
    );
    expect([run.passages[0].id, caveats(run)[0]]).toEqual([
      'ghana-currency',
      expect.stringContaining('“What is the currency of Ghana?”'),
    ]);
  });
});

test('auto gives a repeated item once, and a table of names is in no foreign language', async () => {
  const verifier = { ...overlapVerifier, languages: ['eng'] };
  const play = (reply) =>
    answered(
      'Which currencies are there?',
      { retriever: always(countries().slice(1, 8)), model: scripted([reply]).model, verifier },
      { settings: { rounds: 0, k: 7 } },
    );
  const list = await play('The currency of Ghana is:\n(a) the cedi [1]\n(b) the cedi [1]');
  expect(list.answer).toBe('The currency of Ghana is:\n- the cedi [1]');
  const rows = [
    'Ghana | Accra | cedis (GHC)',
    'Laos | Vientiane (Viangchan) | kips (LAK)',
    'Peru | Lima | nuevo sol (PEN)',
  ];
  const table = await play(`| Country | Capital | Currency |\n|-|-|-|\n| ${rows.join(' |\n| ')} |`);
  expect([table.sentences.length, table.warnings.join()]).toEqual([
    6,
    expect.not.stringContaining('language'),
  ]);
});

test('of a reply on one subject, what is beside the question is left out', async () => {
  const { model } = scripted([
    'The currency of Ghana is the cedi [1]. The population of Ghana is 2 million [3].',
    'The currency of Peru is the sol [2].',
  ]);
  const run = await answered('What are the currencies of Ghana and Peru?', { retriever, model });
  expect(run.sentences.map(({ text }) => text)).toEqual([
    'The currency of Ghana is the cedi.',
    'The currency of Peru is the sol.',
  ]);
});
