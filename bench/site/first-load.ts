// A first visit to a host that compresses and sends no headers, as GitHub Pages does: how soon a recorded
// answer shows, and how much JavaScript that takes.

import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { formatBytes, formatMs } from '../../src/core/text/units.ts';
import { listen } from '../../tools/static-host.ts';
import { percentile, printTable, runBench } from '../shared/bench.ts';
import { withPage } from '../shared/browser.ts';

const VISITS = 5;
/** A fair mobile connection: 9 Mbit/s, shared by all requests. */
const LINE = { latencyMs: 60, bytesPerMs: 1125, packet: 16_384 };
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

const packed = new Map<string, Buffer>();
let freeAt = 0;
const [server, origin] = await listen(async (request, response) => {
  const name = request.url === '/' ? '/index.html' : request.url!;
  const file = await readFile(path.join(import.meta.dirname, '../../dist', name)).catch(() => null);
  if (!file) return void response.writeHead(404).end();
  if (!packed.has(name)) packed.set(name, gzipSync(file));
  await sleep(LINE.latencyMs);
  const type = TYPES[path.extname(name)] ?? 'application/octet-stream';
  response.writeHead(200, {
    'content-type': type,
    'content-encoding': 'gzip',
    'cache-control': 'max-age=600',
  });
  const body = packed.get(name)!;
  for (let at = 0; at < body.length && !response.destroyed; at += LINE.packet) {
    const part = body.subarray(at, at + LINE.packet);
    freeAt = Math.max(freeAt, performance.now()) + part.length / LINE.bytesPerMs;
    await sleep(freeAt - performance.now());
    response.write(part);
  }
  response.end();
});
server.unref();

await runBench({
  summary: 'Measure a first visit to the built site',

  async run() {
    const [times, isolated]: [number[], boolean[]] = [[], []];
    for (let visit = 0; visit < VISITS; visit++) {
      await withPage(async (page) => {
        const start = performance.now();
        await page.goto(origin, { waitUntil: 'commit' });
        await page.locator('[data-run=recorded] [data-verdict]').first().waitFor();
        times.push(performance.now() - start);
        isolated.push(await page.evaluate('crossOriginIsolated'));
      });
    }
    const scripts = [...packed].filter(([name]) => name.endsWith('.js'));
    printTable([
      ['Measure', 'Result'],
      [
        'To a recorded answer: median and slowest',
        `${formatMs(percentile(times, 0.5))} and ${formatMs(Math.max(...times))}`,
      ],
      ['Visits that were isolated by then', `${isolated.filter(Boolean).length} of ${VISITS}`],
      ['Gzipped JavaScript', formatBytes(scripts.reduce((sum, [, body]) => sum + body.length, 0))],
    ]);
  },
});
