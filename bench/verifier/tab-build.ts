// A verifier that is built in the tab, on a first visit to a static host: the time from the download's
// end, the tab's peak memory, and how far its scores are from Node's.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Page } from 'playwright-core';
import type { Pair, Verifier } from '../../src/core/ports.ts';
import { formatBytes, formatMs } from '../../src/core/text/units.ts';
import { checkSentence } from '../../src/core/verify/verdicts.ts';
import {
  findModel,
  ONNX_FILES,
  PROFILES,
  VERIFIERS,
  WEIGHTS_FILE,
} from '../../src/models/catalogue.ts';
import { defaultModelFolder } from '../../src/models/node/folder.ts';
import { chooseVerifier } from '../../src/terminal/choices.ts';
import { SETS } from '../../tools/labelled/claims.ts';
import { staticHost } from '../../tools/static-host.ts';
import { percentile, printTable, runBench } from '../shared/bench.ts';
import { watchMemory, withPage } from '../shared/browser.ts';

/** Keeps the page's own verifier worker at hand, so that pairs can be put to it as the page puts them. */
const KEEP_WORKER = `globalThis.Worker = class extends Worker {
  constructor(url, options) { super(url, options); if (/verify-/.test(url)) globalThis.verifier = this; }
}`;

function callInTab<T>(page: Page, method: string, ...given: unknown[]): Promise<T> {
  const call = {
    id: 'bench',
    type: 'APPLY',
    path: [method],
    argumentList: given.map((value) => ({ type: 'RAW', value })),
  };
  return page.evaluate(`new Promise((resolve) => {
    verifier.addEventListener('message', ({ data }) => data.id === 'bench' && resolve(data.value));
    verifier.postMessage(${JSON.stringify(call)});
  })`);
}

/** For each claim, the support that a reader sees, and the model's own probability of entailment. */
async function scoresOf(
  pairs: Pair[],
  verifier: Verifier,
): Promise<{ support: number; entailment: number }[]> {
  const scores = [];
  for (const { evidence, claim } of pairs) {
    const grounds = { sources: [{ title: '', text: evidence }], verifier, before: [] };
    const { support } = await checkSentence({ text: claim, citations: [1] }, grounds);
    scores.push({ support, entailment: (await verifier.judge([{ evidence, claim }]))[0]!.support });
  }
  return scores;
}

function digestInTab(page: Page): Promise<string> {
  return page.evaluate(`(async () => {
    const cache = await caches.open('citeloop-models-v1');
    const file = await cache.match((await cache.keys()).find(({ url }) => url.endsWith('.onnx')));
    const digest = await crypto.subtle.digest('SHA-256', await file.arrayBuffer());
    return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  })()`);
}

await runBench({
  summary: 'Measure building a verifier in the tab',
  usage: '[--verifier ID]',
  flags: { verifier: { value: 'ID', help: 'The NLI model (the default one)' } },

  async run(args) {
    const model = findModel(VERIFIERS, args.text('verifier') ?? PROFILES.default.verifier);
    const pairs = (await SETS['near-misses']()).map(({ sentence, choices }) => ({
      evidence: choices[0]![0]!.text,
      claim: sentence.text,
    }));
    const verifier = await chooseVerifier(args, model.id)();
    const inNode = await scoresOf(pairs, verifier);
    const exported = await readFile(path.join(defaultModelFolder(), model.id, ONNX_FILES.q8));

    let [downloadedAt, sent] = [0, 0];
    const host = await staticHost([model], ({ url }, response) => {
      response.on('finish', () => {
        sent += Number(response.getHeader('content-length'));
        if (url!.endsWith(WEIGHTS_FILE)) downloadedAt = performance.now();
      });
    });
    await withPage(async (page) => {
      await page.addInitScript(
        `localStorage['citeloop.preferences'] = '{"verifier":"${model.id}"}'; ${KEEP_WORKER}`,
      );
      await page.goto(`${host.url}#/check`);
      const peakMemory = watchMemory(page);
      await page.getByLabel('Answer').fill(`${pairs[0]!.claim} [1]`);
      await page.getByLabel('Sources').fill(`[1] ${pairs[0]!.evidence}`);
      await page.getByRole('button', { name: 'Check', exact: true }).click();
      const shown = await page.locator('#consent span').innerText();
      await page.getByRole('button', { name: /^Download/ }).click();
      await page.getByText('Building, once').waitFor();
      await page.getByText('Building, once').waitFor({ state: 'detached' });
      const builtAt = performance.now();
      await page.locator('[data-run=live] [data-verdict]').waitFor();
      const checkedAt = performance.now();
      const inTab = await scoresOf(pairs, {
        ...verifier,
        judge: (some) => callInTab(page, 'judge', some),
        heads: verifier.heads && {
          ...verifier.heads,
          weigh: (pair) => callInTab(page, 'weigh', pair),
          isClaim: (...asked) => callInTab(page, 'isClaim', ...asked),
        },
      });
      const peak = await peakMemory();
      const apart = (score: 'support' | 'entailment'): string => {
        const gaps = inTab.map((scores, i) => Math.abs(scores[score] - inNode[i]![score]));
        return `${percentile(gaps, 0.5).toFixed(4)}, ${Math.max(...gaps).toFixed(4)}, ${gaps.filter((gap) => gap > 0.01).length}`;
      };
      const flips = inTab.filter(
        ({ support }, i) =>
          support >= verifier.threshold !== inNode[i]!.support >= verifier.threshold,
      );
      const same =
        (await digestInTab(page)) === createHash('sha256').update(exported).digest('hex');
      printTable([
        ['Measure', model.name],
        ['Download: shown, and sent', `${shown}, ${formatBytes(sent)}`],
        [
          'From the download’s end: built, and the first verdict',
          `${formatMs(builtAt - downloadedAt)}, ${formatMs(checkedAt - downloadedAt)}`,
        ],
        ['The tab’s peak memory', formatBytes(peak)],
        [
          'The file is Node’s, byte for byte',
          `${same ? 'yes' : 'no'}: ${formatBytes(exported.length)}`,
        ],
        ['Support, from Node’s: median, largest, how many over 0.01', apart('support')],
        ['Entailment, likewise', apart('entailment')],
        ['Verdicts that differ', `${flips.length} of ${pairs.length}`],
        ['Threads', (await page.evaluate('crossOriginIsolated')) ? 'yes' : 'no'],
      ]);
    }).finally(host.close);
  },
});
