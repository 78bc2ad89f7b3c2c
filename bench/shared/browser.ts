// What the benchmarks in Chromium share: a page in a new profile, its memory, and its longest task.

import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from 'playwright-core';
import { preview } from 'vite';
import { browserOptions } from '../../tools/browsers.ts';
import { inScratchFolder } from './bench.ts';

export function withPage<T>(use: (page: Page) => Promise<T>): Promise<T> {
  return inScratchFolder(async (profile) => {
    const context = await chromium.launchPersistentContext(profile, browserOptions());
    context.setDefaultTimeout(600_000);
    return use(await context.newPage()).finally(() => context.close());
  });
}

/** The built site, with this computer's models, in a new profile. */
export async function withSite<T>(address: string, use: (page: Page) => Promise<T>): Promise<T> {
  const site = await preview({ logLevel: 'silent', preview: { host: '127.0.0.1', port: 0 } });
  return withPage(async (page) => {
    await page.goto(site.resolvedUrls!.local[0] + address);
    return use(page);
  }).finally(() => site.close());
}

/** A process's resident memory now, or at its peak. Linux only. */
export async function memoryOf(pid: number, field: 'VmRSS' | 'VmHWM'): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8');
  return 1024 * Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)![1]);
}

/** Of the process that holds the page and its workers. */
export async function tabMemory(page: Page, field: 'VmRSS' | 'VmHWM'): Promise<number> {
  const session = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const renderers = processInfo.filter(({ type }) => type === 'renderer');
  return Math.max(...(await Promise.all(renderers.map(({ id }) => memoryOf(id, field)))));
}

/** Returns a way to end the watch and ask for the tab's peak. Chromium resets the system's own figure now and then. */
export function watchMemory(page: Page): () => Promise<number> {
  let [peak, watching] = [0, true];
  const watch = (async () => {
    do {
      await sleep(250);
      peak = Math.max(peak, await tabMemory(page, 'VmHWM').catch(() => 0));
    } while (watching);
    return peak;
  })();
  return () => {
    watching = false;
    return watch;
  };
}

/** Returns a way to ask for the longest task on the main thread from now on. Browsers report none under 50 ms. */
export async function watchTasks(page: Page): Promise<() => Promise<string>> {
  await page.evaluate(`globalThis.longest = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((task) => (longest = Math.max(longest, task.duration)))).observe({ type: 'longtask' })`);
  return async () => {
    const ms = await page.evaluate<number>('longest');
    return ms ? `${Math.round(ms)} ms` : 'under 50 ms';
  };
}

/** A search of the Library’s open collection, from the key to the passages in the page. */
export async function timeSearch(page: Page, query: string, method: string): Promise<number> {
  await page.getByLabel('Search this collection').fill(query);
  return page.evaluate(`new Promise((resolve) => {
    const [old, start] = [document.querySelector('[data-found]'), performance.now()];
    new MutationObserver((_, observer) => {
      const found = document.querySelector('[data-found=${method}]');
      if (found && found !== old) resolve(performance.now() - start), observer.disconnect();
    }).observe(document.body, { childList: true, subtree: true });
    document.querySelector('[role=search]').requestSubmit();
  })`);
}
