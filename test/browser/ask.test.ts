// The built site with the small profile's real models.

import { expect, test } from 'vitest';
import { expectUsable, openSite } from '../support/browser.ts';
import { agree, askQuestion, go } from '../support/page.ts';

test('a question is answered, cited and verified in the browser', async () => {
  const { url, requests, page, outside, errors } = await openSite({ onDisk: true });
  const modelFiles = () => requests.filter((path) => /\.onnx$|tokenizer|\.wasm/.test(path));
  await page.goto(`${url}?profile=small`);

  // Keyword search answers at once, and nothing large is fetched before the visitor agrees.
  await askQuestion(page);
  const passage = page.locator('[data-passage="factbook/mg/capital"]');
  expect(await passage.innerText()).toContain('Ulaanbaatar');
  await page.getByRole('heading', { name: /one-time download of about \d+ MB/ }).waitFor();
  expect(modelFiles()).toEqual([]);
  await expectUsable(page);

  await agree(page);
  await page.getByText('Writing a draft').waitFor();
  const sentence = page.locator('[data-run="live"] [data-verdict]').first();
  expect(await sentence.getAttribute('data-verdict')).toBe('supported');
  expect(await sentence.innerText()).toContain('Ulaanbaatar');

  await sentence.getByRole('button', { name: /^Passage 1: Mongolia/ }).click();
  expect(await passage.locator('mark').innerText()).toBe('The capital of Mongolia is Ulaanbaatar.');
  await page.getByText(/^Scores and timings/).click();
  expect(await page.locator('main').innerText()).toMatch(
    /SmolLM2-360M-Instruct on transformers\.js \(wasm.*nli-deberta-v3-small.*keyword and meaning/s,
  );
  await expectUsable(page);

  // Stop takes effect inside the worker. The kit's self-test shows that the model survives it.
  await askQuestion(page, 'Describe the history of Mongolia.');
  await page.getByText('Reading the passages').waitFor();
  await page.getByRole('button', { name: 'Stop' }).click();
  await page.getByText('Stopped before the answer was finished').waitFor();
  expect(await page.locator('.turn:last-of-type [data-verdict]').count()).toBe(0);
  await go(page, 'Models');

  // The files outlast a reload, and were fetched once.
  await page.reload();
  await page.getByRole('button', { name: 'Delete SmolLM2 360M' }).waitFor();
  expect(modelFiles().filter((path) => path.endsWith('.onnx'))).toHaveLength(3);
  for (const answer of ['dismiss', 'accept']) {
    expect(await page.getByRole('button', { name: /^Delete/ }).count()).toBe(3);
    page.once('dialog', (dialog) => dialog[answer]());
    await page.getByRole('button', { name: 'Delete SmolLM2 360M' }).click();
  }
  await expect.poll(() => page.getByRole('button', { name: /^Delete/ }).count()).toBe(2);

  expect({ outside, errors }).toEqual({ outside: [], errors: [] });
});
