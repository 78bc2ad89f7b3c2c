// Self-RAG and its neighbours in the built site, with a scripted endpoint and real checkers.

import { expect, test } from 'vitest';
import { expectUsable, openPage, serveSite } from '../support/browser.ts';
import { agree, askQuestion, go, preferEndpoint, save } from '../support/page.ts';
import { by, reflecting, serveModel, yes } from '../support/reflecting.ts';

const CAPITAL = 'The capital of Mongolia is Ulaanbaatar.';
const OTHER = 'Mongolia is a country <b>in Asia</b>.';
const RULES = {
  write: (last) => (last.includes(CAPITAL.slice(0, -1)) ? CAPITAL : OTHER),
  relevance: by({ [CAPITAL]: yes(0.9) }, yes(0.2)),
  support: () => yes(0.6),
  query: () => 'Mongolia',
  utility: by({ Asia: [{ 5: 0.4, 3: 0.6 }] }, ['3']),
};

async function visit(preferences) {
  const [{ url }, served] = [await serveSite(), await serveModel(reflecting(RULES).model)];
  const { page, errors, outside } = await openPage({ onDisk: true });
  await preferEndpoint(page, served.url, preferences);
  await page.goto(url);
  return { page, served, faults: () => [...errors, ...outside] };
}

test('the tree shows every candidate, and a weight ranks them again with no model call', async () => {
  const { page, served, faults } = await visit({ strategy: 'self-rag' });
  await askQuestion(page);
  await agree(page);
  const answer = page.locator('[data-run="live"]');
  expect(await answer.innerText()).toMatch(/Ulaanbaatar.*approximation/s);
  const tree = page.getByRole('region', { name: 'Search tree' });
  const first = tree.locator('[data-candidate]').first();
  expect(await tree.locator('[data-candidate]').count()).toBe(5);
  expect(await first.innerText()).toMatch(/Ulaanbaatar.*2\.10.*relevance 0\.90.*Kept/s);

  const calls = served.bodies.length;
  await tree.getByLabel('Relevance').fill('0');
  await tree.getByLabel('Utility').fill('3');
  expect(await first.innerText()).toMatch(/<b>in Asia<\/b>.*2\.88.*Kept/s);
  await tree.getByLabel('Min. support').fill('0.9');
  expect(await tree.getByRole('status').innerText()).toMatch(
    /another answer.*minimum support of 0\.9/s,
  );
  expect(served.bodies).toHaveLength(calls);
  await expectUsable(page);

  await tree.getByRole('button', { name: 'Ask again' }).click();
  await answer.getByText('minimum support of 0.9').waitFor();
  expect(await answer.innerText()).toContain('in Asia');
  expect(faults()).toEqual([]);
});

test('settings are saved to a file and loaded from one, and a bad file changes nothing', async () => {
  const { page } = await visit({ strategy: 'self-rag' });
  await page.getByText(/^Settings:/).click();
  await page.getByLabel('Preset').selectOption('citation_heavy');
  await page.getByLabel('Beam width').fill('3');
  expect((await save(page, 'Save as YAML')).text).toMatch(/beta: 2\.5\n.*k: 10\nbeam: 3\n/s);

  const load = (text: string) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name: 'mine.json', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await load('{"beam": 80}');
  expect(await page.getByRole('alert').innerText()).toMatch(/mine\.json, line 1: beam must be/);
  expect(await page.getByLabel('Beam width').inputValue()).toBe('3');
  await expectUsable(page);
  await load('{"preset": "factual_qa", "beam": 4}');
  await page.getByText('Loaded mine.json').waitFor();
  await page.reload();
  expect([
    await page.getByLabel('Beam width').inputValue(),
    await page.getByLabel('Preset').inputValue(),
  ]).toEqual(['4', 'factual_qa']);
});

test('the cross-encoder runs in the page and grades for crag, beside best-of-n', async () => {
  const { page, faults } = await visit({ strategy: 'crag', rerank: true });
  await askQuestion(page);
  await page.getByText('puts passages in order').waitFor();
  await agree(page);
  await page.getByText('Graded by cross-encoder/ms-marco').waitFor();
  expect(await page.getByRole('row').nth(1).innerText()).toMatch(
    /Mongolia: capital.*\s(0\.9\d|1\.00)\s+\[1\]/i,
  );
  await page.getByLabel('Strategy to compare with').selectOption('best-of-n');
  await page.getByRole('button', { name: 'Compare with' }).click();
  await page.getByText('Of 4 answers').waitFor();
  await expectUsable(page);
  expect(faults()).toEqual([]);
});

test('the Lab runs the loops, and a trace shows its tree', async () => {
  const { page, faults } = await visit({});
  await go(page, 'Lab');
  await page.getByRole('button', { name: 'New experiment' }).click();
  await page.getByLabel('Self-RAG and its neighbours').check();
  await page.getByLabel('Items from each set').fill('1');
  await page.getByLabel('Judge').selectOption('cross-encoder/nli-deberta-v3-small');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await agree(page);
  await page.getByText(/^6 runs ·/).waitFor();
  await page.getByText('prompted critic, which is an approximation').waitFor();
  await page.locator('[aria-haspopup=dialog]').first().click();
  await page.getByRole('dialog').getByRole('button', { name: 'self-rag' }).click();
  const tree = page.getByRole('dialog').getByRole('region', { name: 'Search tree' });
  await tree.getByLabel('Relevance').fill('0');
  await tree.getByLabel('Utility').fill('3');
  expect(await tree.locator('[data-candidate]').count()).toBe(3);
  expect(await tree.getByRole('button', { name: 'Ask again' }).count()).toBe(0);
  expect(faults()).toEqual([]);
});
