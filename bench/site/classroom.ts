// A room fetching a kit's largest file at once from `citeloop serve`, on loopback. Linux only.

import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { formatBytes, formatMs } from '../../src/core/text/units.ts';
import { readSums, SUMS } from '../../src/hosting/kit/verify.ts';
import { printTable, runBench, share } from '../shared/bench.ts';
import { memoryOf } from '../shared/browser.ts';

const CLIENTS = 30;

async function digestOf(url: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of (await fetch(url)).body!) hash.update(chunk);
  return hash.digest('hex');
}

await runBench({
  summary: 'Measure a kit’s server while a room downloads from it',
  usage: 'KIT',
  examples: ['my-kit'],

  async run(args) {
    const [kit] = args.positionals;
    if (!kit) throw args.misuse('Name a kit');
    const files = [...readSums(readFileSync(path.join(kit, SUMS), 'utf8'))]
      .map(([file, digest]) => ({ file, digest, size: statSync(path.join(kit, file)).size }))
      .sort((a, b) => b.size - a.size);
    const server = spawn(process.execPath, [path.join(kit, 'serve.mjs'), '--port', '0', '--json']);
    try {
      const { url } = JSON.parse(String(await once(server.stdout, 'data'))) as { url: string };
      const rows = [['None', '', '', formatBytes(await memoryOf(server.pid!, 'VmHWM'))]];
      // If memory is flat, a file of many times the size takes no more.
      for (const { file, digest, size } of [
        files.find((one) => one.size < files[0]!.size / 10)!,
        files[0]!,
      ]) {
        const start = performance.now();
        const got = await Promise.all(Array.from({ length: CLIENTS }, () => digestOf(url + file)));
        const peak = formatBytes(await memoryOf(server.pid!, 'VmHWM'));
        rows.push([
          formatBytes(size),
          share(got.map((one) => one === digest)),
          formatMs(performance.now() - start),
          peak,
        ]);
      }
      printTable([
        ['File', 'Clients with the right bytes', 'Time', 'The server’s peak memory'],
        ...rows,
      ]);
    } finally {
      server.kill();
    }
  },
});
