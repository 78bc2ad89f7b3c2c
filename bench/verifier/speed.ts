// Pairs of a claim and its cited passages that are judged a second in Chromium, beside plain calls.

import { createServer } from 'vite';
import { seeded, shuffled } from '../../src/core/random.ts';
import { findModel, VERIFIERS } from '../../src/models/catalogue.ts';
import { ensureModel } from '../../src/models/node/folder.ts';
import { fetching, MODEL_FLAGS, profile, VERIFIER_FLAG } from '../../src/terminal/choices.ts';
import { SETS } from '../../tools/labelled/claims.ts';
import { DATA_FLAG, printTable, runBench, share } from '../shared/bench.ts';
import { withPage } from '../shared/browser.ts';
import type { Job } from './speed-worker.ts';

await runBench({
  summary: 'Measure the verifier’s speed in Chromium, beside one plain call a pair',
  flags: {
    limit: { value: 'N', help: 'Claims from each of AttributionBench and ASQA (25)' },
    data: DATA_FLAG,
    profile: MODEL_FLAGS.profile,
    verifier: VERIFIER_FLAG,
  },
  examples: ['--data ~/data'],

  async run(args) {
    const model = findModel(VERIFIERS, args.text('verifier') ?? profile(args).verifier);
    await ensureModel(model, 'q8', fetching(args, model.name));
    const limit = args.number('limit', [1, 1000]) ?? 25;
    const server = await createServer({
      server: { port: 0, host: '127.0.0.1' },
      logLevel: 'silent',
    });
    const url = (await server.listen()).resolvedUrls!.local[0]!;
    const plan = {
      model,
      device: 'wasm',
      dtype: 'q8',
      threaded: true,
      origin: { folder: `${url}models/`, bytes: 0 },
    } as const;

    const table = [['Claims', 'Method', 'Pairs a second', 'Right', 'Times as fast']];
    await withPage(async (page) => {
      await page.goto(`${url}#/credits`);
      await page.getByRole('heading').first().waitFor();
      for (const name of ['asqa', 'attributionbench'] as const) {
        const held = (await SETS[name](args)).filter(({ split }) => split === 'report');
        const rows = shuffled(held, seeded('speed')).slice(0, limit + 1);
        let plainMs = 0;
        for (const plain of [true, false]) {
          const { ms, passed } = await page.evaluate<{
            ms: number;
            passed: boolean[];
          }>(`new Promise((resolve, reject) => {
            const worker = new Worker('/bench/verifier/speed-worker.ts?worker_file&type=module', { type: 'module' });
            worker.onmessage = ({ data }) => (worker.terminate(), resolve(data));
            worker.onerror = ({ message }) => reject(new Error(message));
            worker.postMessage(${JSON.stringify({ plain, plan, rows } satisfies Job)});
          })`);
          plainMs ||= ms;
          const right = share(passed.map((verdict, i) => verdict === rows[i + 1]!.supported));
          table.push([
            name,
            plain ? 'Plain calls' : 'Citeloop',
            ((1000 * passed.length) / ms).toFixed(2),
            right,
            (plainMs / ms).toFixed(2),
          ]);
        }
      }
    }).finally(() => server.close());
    printTable(table);
  },
});
