import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeWhole } from '../../src/platform/node/files.ts';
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
