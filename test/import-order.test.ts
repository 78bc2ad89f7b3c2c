import { Linter } from 'eslint';
import { expect, test } from 'vitest';
import { importOrder } from '../tools/import-order.js';

const config = { plugins: { own: { rules: { importOrder } } }, rules: { 'own/importOrder': 2 } };

test.each([
  ['src/models/a.js', "import '../attribution/b.ts'", null],
  ['src/attribution/a.js', "import '../models/b.ts'", /attribution may not import from src.models/],
  ['src/attribution/a.js', "await import('../models/b.ts')", /may not/],
  ['src/core/verify/a.js', "export * from '../retrieval/b.ts'", /may not/],
  ['src/platform/browser/a.js', "import '../node/b.ts'", /may not/],
  ['bench/lab/a.js', "import '../../src/cli/b.ts'", /may not/],
  ['tools/a.js', "import '../src/cli/b.ts'", /may not/],
  ['src/storage/a.js', "import '../core/b.ts'", /A new folder/],
])('%s: %s', (file, code, refusal) => {
  const messages = new Linter().verify(code, config, file).map(({ message }) => message);
  expect(messages).toEqual(refusal ? [expect.stringMatching(refusal)] : []);
});
