// Fits the verifiers' heads: makes the examples, has the frozen model read them, and hands over to Python.

import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { Problem } from '../../src/core/errors.ts';
import { findModel, VERIFIERS } from '../../src/models/catalogue.ts';
import { loadBackbone } from '../../src/models/node/load.ts';
import { writeWhole } from '../../src/platform/node/files.ts';
import { helpOrRun, type Command } from '../../src/terminal/arguments.ts';
import { fetching, MODEL_FLAGS } from '../../src/terminal/choices.ts';
import { counter, print, runCommand } from '../../src/terminal/output.ts';
import { DATA_FLAG } from '../labelled/files.ts';
import { TASKS } from './rows.ts';
import { keepStates } from './states.ts';

const ROOT = path.join(import.meta.dirname, '../..');

const command: Command = {
  summary: 'Fit the heads of the default and the small verifier',
  usage: '[options]',
  notes: 'It keeps about 7 GB a verifier in bench/out/states, and the same command resumes.',
  flags: {
    verifier: { value: 'ID', help: 'Fit only this one' },
    python: { value: 'FILE', help: 'A Python with torch and numpy (python3)' },
    data: DATA_FLAG,
    models: MODEL_FLAGS.models,
  },
  examples: ['--data DIR'],

  async run(args) {
    const all = VERIFIERS.filter(({ heads }) => heads);
    const models = args.has('verifier') ? [findModel(all, args.text('verifier')!)] : all;
    for (const model of models) {
      const folder = path.join(ROOT, 'bench/out/states', model.heads!);
      const encode = await loadBackbone(model, fetching(args, model.name));
      for (const [task, make] of Object.entries(TASKS)) {
        const [rows, show, read] = [
          await make(args),
          counter(`${model.name}, ${task}`),
          [] as object[],
        ];
        for (const [i, row] of rows.entries()) {
          const states = await keepStates(folder, encode, row.first, row.second);
          if (states) read.push({ ...row, states });
          show(i + 1, rows.length);
        }
        await writeWhole(path.join(folder, `${task}.json`), Buffer.from(JSON.stringify(read)));
      }
      const [script, out] = [
        path.join(import.meta.dirname, 'fit_heads.py'),
        path.join(ROOT, `src/models/heads/${model.heads}.json`),
      ];
      const { status } = spawnSync(args.text('python') ?? 'python3', [script, folder, out], {
        stdio: 'inherit',
      });
      if (status !== 0)
        throw new Problem(
          'input',
          'Python did not finish. Name one that has torch and numpy with --python.',
        );
      print(`\nWrote ${out}`);
    }
  },
};

await runCommand(() => helpOrRun(command, process.argv.slice(2), 'npm run fit --'));
