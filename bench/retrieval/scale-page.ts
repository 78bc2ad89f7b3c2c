// The built page in Chromium with a large collection: times, the tab's peak memory, and its longest task.

import path from 'node:path';
import type { Passage } from '../../src/core/ports.ts';
import { formatBytes, formatMs } from '../../src/core/text/units.ts';
import { partsOf } from '../../src/library/collection.ts';
import { saveArchive } from '../../src/platform/node/archive-file.ts';
import { writeWhole } from '../../src/platform/node/files.ts';
import {
  DATA_FLAG,
  each,
  inScratchFolder,
  percentile,
  printColumns,
  runBench,
} from '../shared/bench.ts';
import { timeSearch, watchMemory, watchTasks, withSite } from '../shared/browser.ts';
import { largeCorpus, randomVectors, SIZES_FLAG, sizesOf } from '../shared/large-corpus.ts';

const EMBEDDED = 512;

async function writeFiles(folder: string, passages: Passage[]): Promise<void> {
  await writeWhole(
    path.join(folder, 'corpus.jsonl'),
    Buffer.from(passages.map((p) => `${JSON.stringify(p)}\n`).join('')),
  );
  const parts = partsOf(passages).map((part) => ({
    ...part,
    vectors: randomVectors(part.passages.length),
  }));
  const created = new Date().toISOString();
  const document = {
    name: 'corpus.jsonl',
    digest: '0'.repeat(64),
    bytes: 1,
    added: created,
    warnings: [],
    parts,
  };
  await saveArchive(path.join(folder, 'large.citeloop'), {
    collections: [{ id: 'large', name: 'Large', created, documents: [document] }],
  });
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function measure(folder: string, queries: string[]): Promise<Record<string, string>> {
  return withSite('#/library', async (page) => {
    const peakMemory = watchMemory(page);
    const longest = await watchTasks(page);
    const pick = async (button: string, file: string): Promise<void> => {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        page.getByRole('button', { name: button }).click(),
      ]);
      await chooser.setFiles(path.join(folder, file));
    };
    const all = async (method: string): Promise<string> => {
      const times: number[] = [];
      for (const query of queries) times.push(await timeSearch(page, query, method));
      return [0.5, 0.95].map((share) => formatMs(percentile(times, share))).join(', ');
    };

    await pick('Add files', 'corpus.jsonl');
    const adding = await timed(() => page.getByLabel('Search this collection').waitFor());
    const opening = await timeSearch(page, 'first', 'keyword');
    await page.getByRole('button', { name: /^Add it/ }).click();
    const reached = (n: number): Promise<unknown> =>
      page.waitForFunction((least) => (document.querySelector('progress')?.value ?? 0) >= least, n);
    await reached(1);
    const embedding = await timed(() => reached(EMBEDDED + 1));
    const keyword = await all('keyword');
    await page.getByRole('button', { name: 'Pause' }).click();

    await pick('Import a file', 'large.citeloop');
    const importing = await timed(() =>
      page.getByText('Questions search it by keyword and meaning').waitFor(),
    );
    await timeSearch(page, 'first', 'fused');
    return {
      'Adding a file of them': formatMs(adding),
      'The first search, which indexes them': formatMs(opening),
      'Vectors made a second': (EMBEDDED / (embedding / 1000)).toFixed(0),
      'A keyword search meanwhile: median, 95th percentile': keyword,
      'Importing an export with vectors': formatMs(importing),
      'A fused search, with its embedding: median, 95th percentile': await all('fused'),
      'The tab’s peak memory': formatBytes(await peakMemory()),
      'The page’s longest task': await longest(),
    };
  });
}

await runBench({
  summary: 'Measure the built page with a large collection',
  flags: { sizes: SIZES_FLAG, data: DATA_FLAG },
  examples: ['--data ~/data'],

  async run(args) {
    const sizes = sizesOf(args);
    const columns = await each('Sizes', sizes, (size) =>
      inScratchFolder(async (folder) => {
        const { passages, queries } = await largeCorpus(args, size);
        await writeFiles(folder, passages);
        return measure(
          folder,
          queries.map(({ text }) => text),
        );
      }),
    );
    printColumns(['Passages', ...sizes.map((size) => size.toLocaleString('en'))], columns);
  },
});
