// The page's state without a page: a browser with no GPU, no models and no network.

import 'fake-indexeddb/auto';
import { beforeEach, expect, test, vi } from 'vitest';
import { Asking } from '../../src/ui/ask/asking.svelte.ts';
import { Checking } from '../../src/ui/check/checking.svelte.ts';
import { Form } from '../../src/ui/check/form.svelte.ts';
import { Session } from '../../src/ui/session/session.ts';
import { fixture } from '../support/files.ts';

vi.hoisted(() => (globalThis.document = { baseURI: 'http://127.0.0.1/' }));

function storage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

beforeEach(() => {
  const browser = {
    navigator: {},
    location: { search: '' },
    localStorage: storage(),
    sessionStorage: storage(),
    addEventListener: () => undefined,
    removeEventListener: () => undefined,
    Worker: class extends EventTarget {
      postMessage() {}
    },
    fetch: async () => new Response('', { status: 404 }),
  };
  for (const [name, value] of Object.entries(browser)) vi.stubGlobal(name, value);
});

test('a place keeps its state within a session, and a new session has only the preferences', () => {
  const first = new Session();
  first.stateOf(Asking).question = 'Where?';
  first.preferences.change({ strategy: 'crag' });
  expect(first.stateOf(Asking).question).toBe('Where?');
  const second = new Session();
  expect([second.stateOf(Asking).question, second.preferences.saved.strategy]).toEqual([
    '',
    'crag',
  ]);
});

test('a check asks for the verifier alone, and loads nothing until the visitor agrees', async () => {
  const session = new Session();
  const checking = session.stateOf(Checking);
  session.stateOf(Form).change({
    draft: { markdown: 'Lima is the capital [1].' },
    pasted: '[1] Lima is the capital of Peru.',
  });
  checking.submit();
  await expect.poll(() => checking.job.phase).toBe('consent');
  expect(checking.job.downloads).toEqual([session.inventory.verifier]);
  expect([session.loaded.busy, session.inventory.loading.progress]).toEqual([false, {}]);
});

test('a question that was under way when the tab died comes back, once', () => {
  new Session().device.crashes.noteAnswering('Why?');
  const { question, job } = new Session().stateOf(Asking);
  expect([question, job.failure.message]).toEqual(['Why?', expect.stringMatching(/memory/)]);
  expect(new Session().stateOf(Asking).question).toBe('');
});

test('Check’s form of version 1 opens whole', () => {
  localStorage.setItem('citeloop.check', fixture('check-form-v1.json'));
  const { inputs, shown } = new Session().stateOf(Form);
  expect({ version: 1, inputs, shown }).toEqual(JSON.parse(fixture('check-form-v1.json')));
});
