// The two promises: programs written against a release keep working, and what it stored still opens.
// With RELEASE set to a built checkout of a release, that checkout writes the fixtures first.

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fixture, fixturePath, ROOT, scratch } from '../support/files.ts';
import { commandsOf, fieldsOf, namesOf, READING, STORING } from '../support/release.ts';

const STORED = fixturePath('release-1/stored');

async function surfaceOf(root: string, cwd: string) {
  const printed = Object.entries(await commandsOf(root, cwd, [...STORING, ...READING]));
  const fields = printed.map(([command, lines]) => [command, fieldsOf(lines)]);
  return { ...(await namesOf(root)), ...Object.fromEntries(fields) };
}

test('every export, command, flag and JSON field of the first release is still there', async () => {
  if (process.env.RELEASE) {
    const cwd = scratch();
    const rows = Object.entries(await surfaceOf(process.env.RELEASE, cwd));
    cpSync(cwd, STORED, { recursive: true });
    writeFileSync(fixturePath('release-1/surface.jsonl'), rows.map(JSON.stringify).join('\n'));
  }
  const now = await surfaceOf(ROOT, scratch());
  for (const line of fixture('release-1/surface.jsonl').split('\n')) {
    const [use, names] = JSON.parse(line);
    expect(now[use], use).toEqual(expect.arrayContaining(names));
  }
});

test('what the first release stored is searched, reported on and resumed, and is left whole', async () => {
  const cwd = scratch();
  cpSync(STORED, cwd, { recursive: true });
  const commands = [...STORING.slice(-2), ...READING.slice(0, 7)];
  const [[run], [label], [index], [archive], , [report], , , [asked]] = Object.values(
    await commandsOf(ROOT, cwd, commands),
  );
  expect(run).toMatchObject({ runs: 10, total: 10 });
  expect(label).toMatchObject({ resumed: 1, labelled: 0 });
  expect([index.hits.length, archive.hits.length]).toEqual([3, 3]);
  expect(report.strategies).toHaveLength(10);
  expect(asked.settings.self_rag).toMatchObject({ beta: 2, beam: 2 });
  for (const file of ['runs/runs.jsonl', 'training.jsonl'])
    expect(readFileSync(path.join(cwd, file), 'utf8')).toBe(fixture(`release-1/stored/${file}`));
});
