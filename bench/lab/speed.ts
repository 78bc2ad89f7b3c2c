// The Lab's own speed and memory, through the built command and page. No model runs: a server on
// loopback replies with a passage's first sentence after a fixed wait, and word overlap verifies.

import { execFile } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { seeded } from '../../src/core/random.ts';
import { formatBytes, formatMs } from '../../src/core/text/units.ts';
import { PRESETS } from '../../src/lab/presets.ts';
import { each, inScratchFolder, median, printTable, rowsOf, runBench } from '../shared/bench.ts';
import { withSite } from '../shared/browser.ts';
import { fixedEndpoint } from '../shared/endpoint.ts';

const ROOT = path.join(import.meta.dirname, '../..');
const LATENCY_MS = 200;
const RUNS = 10_000;
const PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

type Line = [string, string];
interface SetItem {
  question: string;
  passages: { title: string; text: string }[];
}

let latency = 0;
const random = seeded('replies');
const endpoint = await fixedEndpoint(async (messages) => {
  const shown = messages.findLast(({ content }) => content.startsWith('Passages:'))!.content;
  const sentences = shown.match(/The [^\n[]+ \[\d\]\./g) ?? ['It is not known.'];
  const pick = (): string => sentences[Math.floor(random() * sentences.length)]!;
  const content = `${pick()} ${pick().replace(/\[\d\]/, '[1]')}`;
  return sleep(latency, content);
});

async function citeloop(...args: string[]): Promise<{ ms: number; peakBytes: number }> {
  const start = performance.now();
  const command = ['--import', PEAK, path.join(ROOT, 'build/citeloop.js'), ...args];
  const { stderr } = await promisify(execFile)(process.execPath, command);
  return { ms: performance.now() - start, peakBytes: 1024 * Number(/peak (\d+)/.exec(stderr)![1]) };
}

function run(dataset: string, out: string, ...more: string[]): ReturnType<typeof citeloop> {
  const models = `--endpoint ${endpoint} --model fixed --verifier overlap --judge overlap`.split(
    ' ',
  );
  return citeloop('run', '--dataset', dataset, '--out', out, ...models, ...more);
}

async function medianTime(measure: () => Promise<number>): Promise<string> {
  return formatMs(median(await each('Repeats', [1, 2, 3], measure)));
}

async function concurrency(folder: string): Promise<Line[]> {
  latency = LATENCY_MS;
  const flags = ['--strategy', 'baseline,nli', '--concurrency'];
  const time = async (n: string): Promise<number> =>
    (await run('factbook-clean', path.join(folder, n), ...flags, n)).ms;
  const [one, eight] = [await time('1'), await time('8')];
  latency = 0;
  return [
    [
      `80 items at ${LATENCY_MS} ms a call, concurrency 1 and 8`,
      `${formatMs(one)} and ${formatMs(eight)}: ${(one / eight).toFixed(1)} times`,
    ],
  ];
}

/** From a reload to the first table, with the runs in the browser's store. */
function inPage(out: string): Promise<string> {
  return withSite('#/lab', async (page) => {
    await page
      .locator('input[multiple]')
      .setInputFiles(['experiment.json', 'runs.jsonl'].map((name) => path.join(out, name)));
    // The Lab shows its recorded study until these runs are in.
    const shown = (): Promise<unknown> =>
      page
        .locator('[data-report] h2[id^=part]:not(:text("factbook"))')
        .waitFor({ timeout: 300_000 });
    await shown();
    return medianTime(async () => {
      const start = performance.now();
      await page.reload();
      await shown();
      return performance.now() - start;
    });
  });
}

async function largeReport(folder: string, items: SetItem[]): Promise<Line[]> {
  const [file, out] = [path.join(folder, 'many.jsonl'), path.join(folder, 'many')];
  // Attribution would run a real model on every item.
  const strategies = PRESETS.conditions.strategies.filter((name) => !name.includes('attribution'));
  const length = Math.ceil(RUNS / strategies.length);
  const rows = Array.from({ length }, (_, id) =>
    JSON.stringify({ ...items[id % items.length], id }),
  );
  await writeFile(file, rows.join('\n'));
  await run(file, out, '--strategy', strategies.join(), '--concurrency', '8');
  const size = formatBytes((await stat(path.join(out, 'runs.jsonl'))).size);
  return [
    [
      `A report on 10,000 runs (${size}), command line`,
      await medianTime(async () => (await citeloop('report', out, '--json')).ms),
    ],
    ['The same in the page', await inPage(out)],
  ];
}

/** Shaped like ALCE's top-100 file: 948 questions, each with 100 passages and their summaries. */
async function largeFile(folder: string, items: SetItem[]): Promise<Line[]> {
  const file = path.join(folder, 'top100.json');
  const passages = items.flatMap((item) => item.passages);
  function* pieces(): Generator<string> {
    for (let i = 0; i < 948; i++) {
      const docs = Array.from({ length: 100 }, (_, n) => passages[(i + n) % passages.length]!).map(
        (doc) => ({ ...doc, summary: doc.text, extraction: doc.text }),
      );
      yield (
        (i ? ',' : '[') +
        JSON.stringify({ question: items[i % items.length]!.question, docs }, null, 4)
      );
    }
    yield ']';
  }
  await pipeline(pieces, createWriteStream(file));
  const peak = async (dataset: string, name: string): Promise<string> =>
    formatBytes(
      (await run(dataset, path.join(folder, name), '--strategy', 'baseline', '--limit', '1'))
        .peakBytes,
    );
  const size = formatBytes((await stat(file)).size);
  return [
    [
      `Peak memory with a top-100 file of ${size}, and with a small set`,
      `${await peak(file, 'large')} and ${await peak('factbook-clean', 'small')}`,
    ],
  ];
}

await runBench({
  summary:
    'Measure concurrency, the time to open a large report, and the memory to read a large file',

  async run() {
    const items = await rowsOf<SetItem>(path.join(ROOT, 'dist/sets/factbook-noisy.jsonl'));
    await inScratchFolder(async (folder) => {
      printTable([
        ['Measure', 'Result'],
        ...(await concurrency(folder)),
        ...(await largeReport(folder, items)),
        ...(await largeFile(folder, items)),
      ]);
    });
  },
});
