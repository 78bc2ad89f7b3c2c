// The gzipped JavaScript of a first visit: the page, the search worker, and what they import at once.

import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { onFile } from '../src/storage/files.ts';
import { printTable, runBench } from './shared.ts';

await runBench({
  summary: 'Measure the JavaScript that the built site loads first',
  usage: 'bench/first-load.ts',
  flags: {},
  examples: ['bench/first-load.ts'],

  async run() {
    const assets = path.join(import.meta.dirname, '../dist/assets');
    const built = await onFile('read', assets, () => readdir(assets));
    const files = new Set(built.filter((file) => /^(?:index|retrieve)-.*\.js$/.test(file)));
    const rows: [string, number][] = [];
    for (const file of files) {
      const code = await readFile(path.join(assets, file), 'utf8');
      for (const [, imported] of code.matchAll(/(?:from|import)"\.\/([^"]+)"/g))
        files.add(imported!);
      rows.push([file, gzipSync(code).length]);
    }
    const total = rows.reduce((sum, [, bytes]) => sum + bytes, 0);
    printTable([['File', 'Gzipped bytes'], ...rows, ['Total', total]]);
  },
});
