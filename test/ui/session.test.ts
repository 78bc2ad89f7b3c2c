// The page's state without a page: a browser with no GPU, no models and no network.

import 'fake-indexeddb/auto';
import { beforeEach, expect, test, vi } from 'vitest';
import { Asking } from '../../src/ui/ask/asking.svelte.ts';
import { Checking } from '../../src/ui/check/checking.svelte.ts';
import { Session } from '../../src/ui/session/session.ts';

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
    fetch: async () => new Response('', { status: 404 }),
  };
  for (const [name, value] of Object.entries(browser)) vi.stubGlobal(name, value);
});

test('a place keeps its state within a session, and a new session has only the preferences', () => {
  const first = new Session();
  first.stateOf(Checking).answer = 'Lima [1].';
  first.preferences.change({ strategy: 'crag' });
  expect(first.stateOf(Checking).answer).toBe('Lima [1].');
  const second = new Session();
  expect([second.stateOf(Checking).answer, second.preferences.saved.strategy]).toEqual([
    '',
    'crag',
  ]);
});

test('a check asks for the verifier alone, and loads nothing until the visitor agrees', async () => {
  const session = new Session();
  const checking = Object.assign(session.stateOf(Checking), {
    answer: 'Lima is the capital [1].',
    sources: '[1] Lima is the capital of Peru.',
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
