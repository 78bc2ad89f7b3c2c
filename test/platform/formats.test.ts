// The fixtures named -v1 are files as released. Never change them: add one for each new version.

import { cpSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseRun } from '../../src/answer/run.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { parsePreferences } from '../../src/library/preferences.ts';
import { readIndex, writeIndex } from '../../src/platform/node/index-folder.ts';
import { fixture, fixturePath, jsonLines, scratch } from '../support/files.ts';

describe('an index', () => {
  const copy = () => {
    const folder = scratch();
    cpSync(fixturePath('index-v1'), folder, { recursive: true });
    return folder;
  };

  test('of version 1 opens whole', async () => {
    const index = await readIndex(fixturePath('index-v1'));
    expect(index.passages.map(({ id }) => id)).toEqual(['bridge', 'library']);
    expect((await index.vectors()).data).toHaveLength(2 * 384);
    expect((await new Search(index.passages).search('books', 1)).hits[0].id).toBe('library');
  });

  test('is replaced without a trace, and the files beside it are kept', async () => {
    const folder = copy();
    writeFileSync(path.join(folder, 'notes.txt'), 'mine');
    const passages = [{ id: 'a', title: 'é', text: 'line\nbreak\u2028' }];
    await writeIndex(folder, { name: 'new', passages, vectors: null });
    expect((await readIndex(folder)).passages).toEqual(passages);
    expect(readdirSync(folder).map((name) => name.split(/[-.]/)[0])).toEqual([
      'index',
      'notes',
      'passages',
    ]);
  });

  test('never overwrites somebody else’s index.json', async () => {
    const folder = scratch({ 'index.json': '{"mine": true}' });
    await expect(writeIndex(folder, { name: '', passages: [], vectors: null })).rejects.toThrow(
      /another folder/,
    );
    expect(readFileSync(path.join(folder, 'index.json'), 'utf8')).toBe('{"mine": true}');
  });

  test.each(['index', 'passages', 'vectors'])(
    'with its %s cut short names the file',
    async (stem) => {
      const folder = copy();
      const name = readdirSync(folder).find((file) => file.startsWith(stem));
      truncateSync(path.join(folder, name), 30);
      await expect(readIndex(folder).then((index) => index.vectors())).rejects.toThrow(name);
    },
  );

  test('from a later release asks for an update', async () => {
    const folder = scratch({ 'index.json': '{"format": "citeloop-index", "version": 99}' });
    await expect(readIndex(folder)).rejects.toThrow(/Update Citeloop/);
  });
});

test('a Run of version 1 opens whole, and a damaged one is refused', () => {
  const stored = JSON.parse(fixture('run-v1.json'));
  expect(parseRun(stored)).toEqual(stored);
  expect(() => parseRun({ ...stored, sentences: 'none' })).toThrow(/sentences/);
});

test('a Run of version 1 with the edits of auto opens whole', () => {
  const stored = JSON.parse(fixture('run-auto-v1.json'));
  expect(stored.edits.length).toBeGreaterThan(0);
  expect(parseRun(stored)).toEqual(stored);
});

test('a Run of version 1 with marks, working and `answered` opens whole', () => {
  const stored = JSON.parse(fixture('run-heads-v1.json'));
  expect(stored).toMatchObject({
    answered: true,
    sentences: [{ working: [expect.any(String)] }, { unbacked: [{}] }, { searched: true }],
  });
  expect(parseRun(stored)).toEqual(stored);
});

test('a Run of version 1 from the attribution strategy opens whole', () => {
  const stored = JSON.parse(fixture('run-attribution-v1.json'));
  expect(stored.rounds[0].reading.sentences[0].shares).toHaveLength(3);
  expect(parseRun(stored)).toEqual(stored);
});

test('preferences of version 1 open whole, and one bad field does not cost the rest', () => {
  const stored = JSON.parse(fixture('preferences-v1.json'));
  expect(parsePreferences(JSON.stringify(stored))).toEqual(stored);
  expect(parsePreferences(JSON.stringify({ ...stored, strategy: 7 }))).toEqual({
    ...stored,
    strategy: 'auto',
  });
  const more = { ...stored, strict: true, method: 'ablation', attributor: 'stand-in' };
  expect(parsePreferences(JSON.stringify(more))).toEqual(more);
  expect(parsePreferences('not JSON')).toEqual(parsePreferences(null));
});

test('Runs of version 1 from the loops open whole', () => {
  const stored = jsonLines(fixture('runs-loops-v1.jsonl'));
  expect(stored.map(({ strategy }) => strategy)).toEqual([
    'self-rag',
    'flare',
    'crag',
    'best-of-n',
  ]);
  for (const run of stored) expect(parseRun(run)).toEqual(run);
});

test('preferences of version 1 with the settings of the loops open whole', () => {
  const stored = JSON.parse(fixture('preferences-loops-v1.json'));
  expect(parsePreferences(JSON.stringify(stored))).toEqual(stored);
});
