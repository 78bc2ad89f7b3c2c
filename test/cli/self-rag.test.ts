// The strategies with a loop of their own, and `label`, through the built command.

import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseRun } from '../../src/answer/run.ts';
import { REFLECTION_TOKENS } from '../../src/core/text/reflection.ts';
import { STAND_IN } from '../../src/models/catalogue.ts';
import { defaultModelFolder } from '../../src/models/node/folder.ts';
import { citeloop } from '../support/command.ts';
import { fixture, jsonLines, ROOT, scratch } from '../support/files.ts';
import { lines } from '../support/lab.ts';
import {
  BRIDGE,
  BRIDGE_QUESTION,
  BRIDGE_RULES,
  by,
  reflecting,
  serveModel,
  yes,
} from '../support/reflecting.ts';
import { scriptedEndpoint } from '../support/server.ts';

const MONGOLIA = ['ask', 'What is the capital of Mongolia?', '--profile', 'small', '--json'];

describe('with real models', () => {
  test('self-rag scores each segment from probabilities', async () => {
    const run = parseRun(
      JSON.parse((await citeloop([...MONGOLIA, '--strategy', 'self-rag', '-k', '2'])).out),
    );
    expect(run.sentences[0]).toMatchObject({
      text: expect.stringContaining('Ulaanbaatar'),
      verdict: 'supported',
    });
    const { retrieve, relevance, support, utility } = run.segments[0];
    for (const score of [retrieve, relevance, support, (utility + 1) / 2])
      expect(score > 0 && score < 1).toBe(true);
  });

  test('a folder that transformers 5 saved is exported and answers', async () => {
    const from = (name: string) => path.join(defaultModelFolder(), STAND_IN.origin, name);
    const { rope_theta, ...config } = JSON.parse(readFileSync(from('config.json'), 'utf8'));
    const { chat_template, ...tokenizer } = JSON.parse(
      readFileSync(from('tokenizer_config.json'), 'utf8'),
    );
    const folder = scratch({
      'config.json': JSON.stringify({
        ...config,
        rope_parameters: { rope_theta, rope_type: 'default' },
      }),
      'tokenizer_config.json': JSON.stringify(tokenizer),
      'chat_template.jinja': chat_template,
    });
    for (const name of ['tokenizer.json', 'model.safetensors'])
      symlinkSync(from(name), path.join(folder, name));
    const { out } = await citeloop([
      ...MONGOLIA,
      '--model',
      folder,
      '--strategy',
      'baseline',
      '-k',
      '1',
    ]);
    expect(JSON.parse(out)).toMatchObject({
      answer: expect.stringContaining('Ulaanbaatar'),
      models: { generator: path.basename(folder) },
    });
  });

  test('the cross-encoder ranks for search, and grades for crag', async () => {
    const { hits } = JSON.parse(
      (await citeloop(['search', 'What money is used in Peru?', '--rerank', '-k', '3', '--json']))
        .out,
    );
    expect(hits[0].title).toContain('Peru');
    expect(hits.map(({ score }) => score)).toEqual(
      hits.map(({ score }) => score).sort((a, b) => b - a),
    );
    const run = JSON.parse(
      (await citeloop([...MONGOLIA, '--strategy', 'crag', '--rerank', '-k', '2'])).out,
    );
    expect(run.grading.action).toBe('correct');
    expect(run.grading.grades[0].relevance).toBeGreaterThan(0.9);
    expect(run.answer).toContain('Ulaanbaatar');
  });
});

describe('ask', () => {
  async function bridge(url: string, files = {}) {
    const cwd = scratch({ 'bridge.jsonl': lines(BRIDGE), ...files });
    await citeloop(['index', 'bridge.jsonl', '--out', 'index', '--keyword-only'], { cwd });
    const common = ['--index', 'index', '--verifier', 'overlap', '--endpoint', url];
    return {
      cwd,
      ask: (...flags) => citeloop(['ask', BRIDGE_QUESTION, ...common, ...flags], { cwd }),
    };
  }

  test('takes settings from a file, lets flags win, and saves them', async () => {
    const { url } = await serveModel(reflecting(BRIDGE_RULES).model);
    const mine = Buffer.from('\ufeffpreset: factual_qa\r\nbeam: 2\r\n', 'utf16le');
    const { cwd, ask } = await bridge(url, { 'mine.yml': mine });
    const { out, code } = await ask(
      '--settings',
      'mine.yml',
      '--min-support',
      '0.95',
      '--save-settings',
      'new.json',
    );
    expect(code).toBe(0);
    expect(out).toMatch(
      /^Supported +The Velmar bridge is 1,280 metres long.*minimum support of 0\.95.*approximation/s,
    );
    const saved = JSON.parse(readFileSync(path.join(cwd, 'new.json'), 'utf8'));
    expect(saved).toMatchObject({
      format: 'citeloop-self-rag',
      beta: 2,
      beam: 2,
      min_support: 0.95,
    });
  });

  test('says so if the endpoint has no log-probabilities, which best-of-n does not need', async () => {
    const { ask } = await bridge(
      (await scriptedEndpoint('The Velmar bridge opened in 1974 [1].')).url,
    );
    for (const strategy of ['self-rag', 'flare', 'crag'])
      expect(await ask('--strategy', strategy)).toMatchObject({
        code: 1,
        err: expect.stringMatching(/^citeloop: \S+ gives no log-probabilities/),
      });
    expect(JSON.parse((await ask('--samples', '2', '--json')).out).samples).toHaveLength(2);
  });

  test.each([
    [['--strategy', 'auto', '--beam', '2'], /--beam is for the self-rag strategy/],
    [['--beam', '99'], /--beam is a whole number from 1 to 8, not "99"/],
    [['--preset', 'fast'], /factual_qa/],
    [['--settings', 'none.yaml'], /Cannot read none\.yaml/],
    [['--strategy', 'flare', '--keep', 'always'], /does not revise/],
    [['--model', '.'], /not a whole model/],
  ])('refuses %j', async (flags, message) => {
    expect(await citeloop(['ask', 'Why?', '--keyword-only', ...flags])).toMatchObject({
      code: 2,
      err: expect.stringMatching(message),
    });
  });
});

describe('label', () => {
  const ITEMS = [
    {
      id: 'a',
      question: BRIDGE_QUESTION,
      docs: BRIDGE,
      output: 'It opened in 1974 [1]. It is painted red [1]. The bridge is 1,280 metres long.',
    },
    { id: 'b', question: 'What is 2 + 2?', output: 'It is 4. That is all.' },
    {
      id: 'c',
      question: 'Who built it? [Utility:5]',
      docs: [BRIDGE[2]],
      output: 'Trolls built it.[Fully supported]',
    },
  ];
  const RULES = {
    gate: by({ '2 + 2': [{ Math: 0.9, Facts: 0.1 }] }, ['Facts']),
    relevance: by({ floods: yes(0.1) }, yes(0.9)),
    support: (last) =>
      yes(
        /Statement: Trolls/.test(last) ||
          (/Statement: The bridge/.test(last) && !/Passage: .*1,280/.test(last))
          ? 0.1
          : 0.9,
      ),
    utility: by({ Trolls: ['2'] }, ['5']),
  };
  async function labelling(before?, files = {}) {
    const { url, bodies } = await serveModel(reflecting(RULES).model, before);
    const cwd = scratch({ 'items.jsonl': lines(ITEMS), ...files });
    const file = path.join(cwd, 'training.jsonl');
    const label = (...flags) =>
      citeloop(['label', 'items.jsonl', '--out', file, '--endpoint', url, '--json', ...flags], {
        cwd,
      });
    return { label, file, bodies, read: () => readFileSync(file, 'utf8') };
  }

  test('writes the critic’s tokens inline, and marks them as a model’s', async () => {
    const { label, read } = await labelling();
    expect(JSON.parse((await label()).out)).toMatchObject({ items: 3, labelled: 3 });
    const examples = jsonLines(read());
    expect(
      examples.map(({ output }) => output.replace(/<paragraph>(.*)\n.*?<\/paragraph>/g, '<$1>')),
    ).toEqual([
      '[Retrieval]<Velmar bridge>[Relevant]It opened in 1974.[Fully supported][Continue to Use Evidence]It is painted red.[Fully supported]' +
        '[Retrieval]<Velmar bridge: size>[Relevant]The bridge is 1,280 metres long.[Fully supported][Utility:5]',
      '[No Retrieval]It is 4. That is all.[Utility:5]',
      '[Retrieval]<Orna>[Irrelevant]Trolls built it.[No support / Contradictory][Utility:2]',
    ]);
    expect(examples[2]).toMatchObject({
      labels: 'model-labelled',
      critic: 'served',
      instruction: 'Who built it? (Utility:5)',
    });
  });

  test('resumes after a failure and a torn line, and asks nothing twice', async () => {
    let broken = true;
    const { label, file, read, bodies } = await labelling(
      (body, response) =>
        broken && JSON.stringify(body).includes('Trolls') && response.writeHead(401).end(),
    );
    expect(await label('--spelling', 'named')).toMatchObject({
      code: 1,
      err: expect.stringContaining('resumes'),
    });
    writeFileSync(file, read() + read().slice(0, 90));
    [broken, bodies.length] = [false, 0];
    expect((await label()).err).toMatch(/has the named spelling/);
    expect(JSON.parse((await label('--spelling', 'named')).out)).toMatchObject({
      labelled: 1,
      resumed: 2,
    });
    expect(bodies).toHaveLength(4);
    expect(jsonLines(read()).map(({ output }) => output.slice(-9))).toEqual([
      '[IsUse=5]',
      '[IsUse=5]',
      '[IsUse=2]',
    ]);
  });

  test('adds to a file of version 1, and leaves any other file alone', async () => {
    const { label, file, read } = await labelling(undefined, {
      'training.jsonl': fixture('training-v1.jsonl'),
    });
    expect((await label()).code).toBe(0);
    expect(read().startsWith(fixture('training-v1.jsonl'))).toBe(true);
    for (const mine of ['My notes', lines(ITEMS)]) {
      writeFileSync(file, mine);
      expect([(await label()).code, read()]).toEqual([2, mine]);
    }
  });

  test('the recipe adds the very tokens that Citeloop reads', () => {
    const recipe = readFileSync(path.join(ROOT, 'tools/train_self_rag.py'), 'utf8');
    expect(recipe.match(/(?<=")\[[A-Z][^"]*\](?=")/g).sort()).toEqual(REFLECTION_TOKENS.toSorted());
  });
});
