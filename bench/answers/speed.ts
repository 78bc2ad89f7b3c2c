// Answering in the built page in Chromium, with the small profile: what verifying adds to writing, the
// longest task on the main thread, and the tab's memory over many questions.

import type { Page } from 'playwright-core';
import type { Run } from '../../src/answer/run.ts';
import type { Message } from '../../src/core/ports.ts';
import { formatBytes, formatMs } from '../../src/core/text/units.ts';
import { note } from '../../src/terminal/output.ts';
import { bundledQuestions, printTable, runBench } from '../shared/bench.ts';
import { tabMemory, watchTasks, withSite } from '../shared/browser.ts';
import { fixedEndpoint } from '../shared/endpoint.ts';

const READINGS = 5;

/** From the press of Ask to the finished answer. */
async function timeAnswer(page: Page, question: string): Promise<number> {
  await page.getByRole('button', { name: 'New conversation' }).click();
  await page.getByLabel('Question').fill(question);
  return page.evaluate(`new Promise((resolve, reject) => {
    const [old, start] = [document.querySelector('[data-run=live]'), performance.now()];
    new MutationObserver((_, observer) => {
      const [done, failure] = ['[data-run=live]', '.failure'].map((s) => document.querySelector(s));
      if (failure) reject(new Error(failure.innerText));
      if (done && done !== old) resolve(performance.now() - start), observer.disconnect();
    }).observe(document.body, { childList: true, subtree: true, attributeFilter: ['data-run'] });
    document.querySelector('main form').requestSubmit();
  })`);
}

function storedRuns(page: Page): Promise<Run[]> {
  return page.evaluate(`new Promise((resolve) => {
    indexedDB.open('citeloop-library').onsuccess = ({ target }) =>
      (target.result.transaction('runs').objectStore('runs').getAll().onsuccess = (event) => resolve(event.target.result));
  })`);
}

/** The bare time is `baseline`'s draft stage, during which nothing but the writer runs. */
async function overhead(page: Page, questions: string[]): Promise<string[][]> {
  const [whole, held] = [new Map<string, number>(), [] as string[]];
  await page.getByText(/^Settings:/).click();
  for (const strategy of ['baseline', 'auto']) {
    await page
      .getByLabel(/^Strategy/)
      .first()
      .selectOption(strategy);
    for (const question of questions) whole.set(question, await timeAnswer(page, question));
    held.push(formatBytes(await tabMemory(page, 'VmRSS')));
  }
  const runs = await storedRuns(page);
  const quiet = questions.flatMap((asked) => {
    const [bare, auto] = ['baseline', 'auto'].map((name) =>
      runs.findLast((run) => run.question === asked && run.strategy === name)!,
    );
    const same = bare!.draft?.text === auto!.draft?.text && !auto!.rounds[0]?.reading.fired;
    return same
      ? [[bare!.timings.find(({ stage }) => stage === 'draft')!.ms, whole.get(asked)!]]
      : [];
  });
  const [bare, verified] = [0, 1].map(
    (side) => quiet.reduce((sum, pair) => sum + pair[side]!, 0) / quiet.length,
  ) as [number, number];
  return [
    ['The tab’s memory after each pass', held.join(', ')],
    ['Questions on which nothing fired', `${quiet.length} of ${questions.length}`],
    [
      'The bare draft, and the verified answer',
      `${formatMs(bare)} and ${formatMs(verified)}: ${(verified / bare).toFixed(2)} times`,
    ],
  ];
}

/** Replies with the first sentences of the best passage, and miscites one. No model runs in it. */
function copy(messages: Message[]): string {
  const [first = 'It is not known.', second = ''] =
    messages.at(-1)!.content.match(/[^\n[.][^\n[]+ \[1\]\./g) ?? [];
  return `${first} ${second.replace('[1]', '[2]')}`;
}

async function useCopier(page: Page): Promise<void> {
  await page.getByRole('link', { name: 'Models', exact: true }).click();
  await page.getByRole('radio', { name: /An endpoint/ }).check();
  await page.getByLabel('Address').fill(await fixedEndpoint(copy));
  await page.getByRole('link', { name: 'Ask', exact: true }).click();
}

async function memory(page: Page, questions: string[], total: number): Promise<string[]> {
  const [readings, every] = [[] as string[], Math.ceil(total / READINGS)];
  for (let asked = 1; asked <= total; asked++) {
    await timeAnswer(page, questions[asked % questions.length]!);
    if (asked % every > 0) continue;
    readings.push(formatBytes(await tabMemory(page, 'VmRSS')));
    note(`${asked} questions: ${readings.at(-1)}`);
  }
  return [`The tab’s memory, after every ${every} questions`, readings.join(', ')];
}

await runBench({
  summary: 'Measure the time and memory of answers in the page',
  flags: {
    limit: { value: 'N', help: 'Questions to time (10)' },
    memory: { value: 'N', help: 'Questions over which to watch memory (200)' },
    served: { help: 'For those, a local server copies from the passages in place of the writer' },
  },
  examples: ['--memory 0'],

  async run(args) {
    const [first, ...questions] = (await bundledQuestions('report'))
      .filter(({ answer }) => answer)
      .map(({ question }) => question)
      .slice(0, 1 + (args.number('limit', [2, 25]) ?? 10));
    await withSite('?profile=small', async (page) => {
      await page.getByLabel('Question').fill(first!);
      await page.keyboard.press('Enter');
      await page.getByRole('button', { name: /^Download and/ }).click();
      await page.locator('[data-run=live]').waitFor();
      const longest = await watchTasks(page);
      const times = await overhead(page, questions);
      note(times.join('\n'));
      if (args.has('served')) await useCopier(page);
      const total = args.number('memory', [0, 10_000]) ?? 200;
      const held = total > 0 ? [await memory(page, questions, total)] : [];
      printTable([
        ['Measure', 'Result'],
        ...times,
        ...held,
        ['The longest task on the main thread', await longest()],
      ]);
    });
  },
});
