import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeWhole } from '../../src/platform/node/files.ts';
import { writeIndex } from '../../src/platform/node/index-folder.ts';
import { scratch } from '../support/files.ts';

test('a write that fails leaves the old file, and nothing else', async () => {
  const folder = scratch({ 'a.bin': 'old' });
  async function* broken() {
    yield Buffer.from('new');
    throw new Error('cut');
  }
  await expect(writeWhole(path.join(folder, 'a.bin'), broken())).rejects.toThrow('cut');
  expect(readdirSync(folder)).toEqual(['a.bin']);
  expect(readFileSync(path.join(folder, 'a.bin'), 'utf8')).toBe('old');
});

test('a copy abandoned by a killed process is removed, and one being written is not', async () => {
  const [abandoned, active] = [0, 1].map(() => `a.bin.${randomUUID()}.partial`);
  const folder = scratch({ [abandoned]: '', [active]: '' });
  utimesSync(path.join(folder, abandoned), 0, 0);
  await writeWhole(path.join(folder, 'a.bin'), Buffer.from('new'));
  expect(readdirSync(folder)).toEqual(['a.bin', active]);
});

test('the next index removes what a killed one left, and not what a live one is writing', async () => {
  const folder = scratch();
  let finish;
  const held = new Promise((resolve) => (finish = resolve));
  async function* slowly() {
    await held;
    yield Buffer.from('');
  }
  const writing = writeWhole(path.join(folder, 'passages-000000000000.jsonl'), slowly());
  await expect.poll(() => readdirSync(folder)).toHaveLength(1);
  const [live] = readdirSync(folder);
  const dead = live.replace(`-${process.pid}.`, `-${spawnSync(process.execPath, ['-v']).pid}.`);
  for (const name of [dead, `vectors-111111111111.bin.${randomUUID()}.partial`])
    writeFileSync(path.join(folder, name), '');

  await writeIndex(folder, { name: 'a', passages: [], vectors: null });
  expect(readdirSync(folder).filter((name) => name.endsWith('.partial'))).toEqual([live]);
  finish();
  await writing;
});
