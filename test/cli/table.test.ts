// `ask` on chosen files, and a table of answers, with a writer that copies.

import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { copy } from '../support/collections.ts';
import { citeloop } from '../support/command.ts';
import { fixture, jsonLines, scratch } from '../support/files.ts';
import { endpoint, sendReply } from '../support/server.ts';

async function leases() {
  const cwd = scratch({
    'docs/elm.md':
      '# Elm Street\n\n## Rent\n\nThe rent is 950 pounds.\n\n## Ending\n\nThe notice period is two months.',
    'docs/oak.md': '# Oak Lane\n\nThe rent is 700 pounds.',
    'questions.txt': '1. How much is the rent?\r\n2. What is the notice period?\r\n',
  });
  const asked = [];
  const url = await endpoint({ id: 'scripted' }, ({ messages }, response) => {
    const topic = (question) => /rent|notice/.exec(question)?.[0] ?? '';
    asked.push(messages);
    sendReply(
      response,
      copy(messages, (sentence, question) => sentence.includes(topic(question))),
    );
  });
  await citeloop(['index', 'docs', '--out', 'index', '--keyword-only'], { cwd });
  const models = ['--index', 'index', '--endpoint', url, '--verifier', 'overlap'];
  const ask = (...args: string[]) => citeloop(['ask', ...args, ...models], { cwd });
  return { cwd, asked, ask };
}

test('--file keeps a question to one file, and names a file that is not there', async () => {
  const { ask } = await leases();
  const kept = await ask('How much is the rent?', '--file', 'oak.md', '--json');
  expect(JSON.parse(kept.out).answer).toBe('The rent is 700 pounds [1].');
  const whole = await ask('Summarise this', '--file', 'elm.md');
  expect(whole.out).toMatch(/950 pounds.*two months.*in full: 2 passages/is);
  expect(await ask('Why?', '--file', 'ash.md')).toMatchObject({
    code: 2,
    err: expect.stringContaining('ash.md'),
  });
});

test('--questions fills a table, and goes on from a log that was cut short', async () => {
  const { cwd, asked, ask } = await leases();
  const read = (name: string) => readFileSync(path.join(cwd, 'out', name), 'utf8');
  const fill = () => ask('--questions', 'questions.txt', '--out', 'out', '--json');
  const first = await fill();
  expect(first.code).toBe(0);
  expect(jsonLines(first.out).map(({ abstained }) => abstained)).toEqual([
    false,
    false,
    false,
    true,
  ]);
  const csv = read('table.csv');
  expect(csv).toMatch(/oak\.md,The rent is 700 pounds\.,Supported,.*,Not stated,Not stated/);
  expect(read('table.html')).toContain('The notice period is two months.');

  const [one, two, three] = fixture('table-log-v1.jsonl').split('\n');
  writeFileSync(path.join(cwd, 'out/table.jsonl'), `${one}\n${two}\n${three.slice(0, 50)}`);
  asked.length = 0;
  expect((await fill()).code).toBe(0);
  expect(JSON.stringify(asked)).not.toContain('950');
  expect(read('table.csv')).toBe(csv);
});
