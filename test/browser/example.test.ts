// examples/vite-app, built as its owner would build it, with no settings.

import { cpSync } from 'node:fs';
import path from 'node:path';
import send from 'send';
import { expect, test } from 'vitest';
import { serveModels } from '../../src/hosting/server/models.ts';
import { PROFILES } from '../../src/models/catalogue.ts';
import { defaultModelFolder } from '../../src/models/node/folder.ts';
import { openPage } from '../support/browser.ts';
import { node } from '../support/command.ts';
import { column, pdf } from '../support/documents.ts';
import { ROOT, scratch } from '../support/files.ts';
import { install } from '../support/package.ts';
import { button } from '../support/page.ts';
import { listen } from '../support/server.ts';

test('someone else’s Vite app reads a PDF and checks a text against it', async () => {
  const cwd = scratch();
  cpSync(path.join(ROOT, 'examples/vite-app'), cwd, { recursive: true });
  install(cwd, ['build']);
  const env = { VITE_VERIFIER: PROFILES.small.verifier, VITE_MODELS: '/models' };
  const built = await node([path.join(ROOT, 'node_modules/vite/bin/vite.js'), 'build'], {
    cwd,
    env,
  });
  expect(built).toMatchObject({ code: 0, err: expect.not.stringContaining('externalized') });

  const url = await listen(async (request, response) => {
    if (!(await serveModels(request, response, { folder: defaultModelFolder() })))
      send(request, request.url, { root: path.join(cwd, 'dist') }).pipe(response);
  });
  const { page, outside, errors } = await openPage({ onDisk: true });
  await page.goto(url);
  const buffer = pdf([column(['The Tarn Library opened in 1911. It holds 80,000 books.'])]);
  await page.getByLabel('Source files').setInputFiles({ name: 'tarn.pdf', mimeType: '', buffer });
  await button(page, 'Check').click();
  await expect.poll(() => page.getByRole('status').innerText()).toMatch(/^(?!Getting|$)/);
  expect(await page.getByRole('status').innerText()).toBe('1 of 2 claims supported');
  expect(await page.getByRole('listitem').allInnerTexts()).toEqual([
    'supported: The Tarn Library opened in 1911.',
    'contradicted: It holds 500 books.',
  ]);
  expect({ outside, errors }).toEqual({ outside: [], errors: [] });
});
