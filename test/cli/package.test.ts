// The package, outside the checkout.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import lock from '../../package-lock.json';
import { overlapVerifier, repair, verify } from '../../src/index.ts';
import { node, serving } from '../support/command.ts';
import { column, drawn, pdf } from '../support/documents.ts';
import { fixture, ROOT, scratch } from '../support/files.ts';
import { townEndpoint, towns } from '../support/lab.ts';
import { install } from '../support/package.ts';

const block = (language: string, page = 'using/package.md') =>
  readFileSync(path.join(ROOT, 'docs', page), 'utf8')
    .split(`\`\`\`${language}\n`)[1]
    .split('```')[0];
const OWN_STRATEGY = `import { overlapVerifier, Search, type Ports } from 'citeloop';
const question = 'When does the market close?';
const ports: Ports = {
  retriever: new Search(['The market closes at two.', 'A market town.'].map((text) => ({ id: text, title: '', text }))),
  verifier: overlapVerifier,
  model: { id: 'm', runtime: 'test', contextTokens: 9000, countTokens: async () => 1,
    generate: async (_, { onText }) => (onText('It closes at two [1].'), { finish: 'stop', promptTokens: 1, completionTokens: 1 }) },
};
${block('ts', 'developing/extending.md')}`;

const OWN_STUDY = `import { openEndpoint, overlapVerifier as verifier } from 'citeloop';
const [model, judge] = [await openEndpoint({ url: process.argv[2] }), { ...verifier, id: 'judge' }];
const data = ${JSON.stringify(towns(24))};
${block('js', 'developing/extending.md')}`;

function project() {
  const cwd = scratch({
    'package.json': '{"type":"module"}',
    'example.js': block('js'),
    'example.ts': `${block('js')}\n// @ts-expect-error\nanswer.toFixed();\n`,
    'own.ts': OWN_STRATEGY,
    'study.js': OWN_STUDY,
    'web.ts': `export { loadVerifier, readDocument } from 'citeloop/browser';
export { runStudy } from 'citeloop/lab';`,
    'released.ts': fixture('release-1/program.ts'),
  });
  return { cwd, command: install(cwd) };
}

test('no dependency runs a script as it is installed', () => {
  const scripted = Object.entries(lock.packages).filter(
    ([name, { dev, hasInstallScript }]) => name && !dev && hasInstallScript,
  );
  expect(scripted.map(([name]) => name)).toEqual([]);
});

test('outside the checkout, the manual’s examples run and type-check, and the command reads a scan and serves the app', async () => {
  const { cwd, command } = project();
  expect(await node(['example.js'], { cwd })).toEqual({ code: 0, out: block('text'), err: '' });
  const tsc = path.join(ROOT, 'node_modules/typescript/bin/tsc');
  execFileSync(
    process.execPath,
    [
      tsc,
      ...'--outDir out --strict --module nodenext --target es2023 example.ts released.ts own.ts web.ts'.split(
        ' ',
      ),
    ],
    { cwd, stdio: 'inherit' },
  );
  expect((await node(['out/own.js'], { cwd })).out).toBe('{ dropped: 1 } supported\n');
  const { out: study } = await node(['study.js', (await townEndpoint()).url], { cwd });
  expect(study).toMatch(/\| figures \| Citation F1 \| 24 \| \+50\.0 .*\| better \|/);
  expect(study).toContain('| figures | random:match=figures | trigger: figures (random) |');

  const scan = await drawn(
    pdf([column(['The rent is 950 pounds a month, paid on the first day.'])]),
  );
  writeFileSync(path.join(cwd, 'scan.png'), scan.toBuffer('image/png'));
  await node([command, 'index', 'scan.png', '--out', 'ix', '--keyword-only'], { cwd });
  const found = await node([command, 'search', 'rent', '--index', 'ix', '--keyword-only'], { cwd });
  expect(found.out).toContain('950 pounds');

  const { url } = await serving([command, 'serve'], { cwd });
  expect(await (await fetch(url)).text()).toContain('<title>Citeloop</title>');
  expect((await (await fetch(`${url}models/index.json`)).json()).ready).toHaveProperty([
    'Xenova/all-MiniLM-L6-v2',
  ]);
});

test('sources may have titles, and one without text is refused by number', async () => {
  const sources = [{ title: 'Peru', text: 'Its capital is Lima.' }];
  expect((await repair('The capital of Peru is Lima.', sources, overlapVerifier)).answer).toBe(
    'The capital of Peru is Lima [1].',
  );
  await expect(verify('Lima [2].', [...sources, { body: 'x' }], overlapVerifier)).rejects.toThrow(
    /Source 2 has no text/,
  );
});
