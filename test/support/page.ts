// What a visitor does in the page.

import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';

export const QUESTION = 'What is the capital of Mongolia?';
export const RIGHT = 'The capital of Mongolia is Ulaanbaatar [1].';

export const button = (page: Page, name) => page.getByRole('button', { name, exact: true });
export const go = (page: Page, name: string) =>
  page.getByRole('navigation').getByRole('link', { name, exact: true }).click();

export async function askQuestion(page: Page, question = QUESTION) {
  await page.getByLabel('Question').fill(question);
  await button(page, 'Ask').click();
}

/** Chooses the endpoint and the small verifier before the page first opens. */
export function preferEndpoint(page: Page, url: string, more = {}) {
  const saved = {
    chat: 'endpoint',
    verifier: 'cross-encoder/nli-deberta-v3-small',
    endpoint: { url, model: '' },
    ...more,
  };
  return page.addInitScript(
    (json) => void (localStorage['citeloop.preferences'] ??= json),
    JSON.stringify(saved),
  );
}

export const agree = (page: Page) => page.getByRole('button', { name: /^Download and/ }).click();

/** Chooses it by hand, under Models. */
export async function chooseEndpoint(page: Page, site: string, endpoint: string) {
  await page.goto(`${site}?profile=small#/models`);
  await page.getByRole('radio', { name: /An endpoint/ }).check();
  await page.getByLabel('Address').fill(endpoint);
}

/** `files` is a path, a list of paths, or contents by name. */
export async function pick(page: Page, label: string, files) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, label).click();
  const made = ([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) });
  await (await chooser).setFiles(files.length ? files : Object.entries(files).map(made));
}

/** The file that a button saves. */
export async function save(page: Page, label: string) {
  const started = page.waitForEvent('download');
  await button(page, label).click();
  const [file, name] = [await (await started).path(), (await started).suggestedFilename()];
  return { file, name, text: readFileSync(file, 'utf8') };
}

/** Makes a database as a fixture has it, with its bytes in base64. */
export function seedDatabase(page: Page, json: string) {
  return page.evaluate((text) => {
    const bytes = ({ type, base64 }) => globalThis[type].from(atob(base64), (c) => c.charCodeAt(0));
    const { name, version, indexes, stores } = JSON.parse(text, (_, value) =>
      value?.base64 ? bytes(value) : value,
    );
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const [store, rows] of Object.entries(stores)) {
        const created = request.result.createObjectStore(store);
        for (const index of indexes?.[store] ?? []) created.createIndex(index, index);
        for (const [key, value] of rows) created.put(value, key);
      }
    };
    return new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
  }, json);
}
