// The attribution engine's time beside PyTorch's, and its peak memory. Each run is a new process.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Sequence } from '../../src/attribution/engine/passes.ts';
import { GRADIENT } from '../../src/attribution/engine/rules.ts';
import { seeded } from '../../src/core/random.ts';
import { splitNames } from '../../src/core/text/name-list.ts';
import { formatBytes, formatMs } from '../../src/core/text/units.ts';
import { chooseWeights } from '../../src/terminal/attributors.ts';
import { MODEL_FLAGS } from '../../src/terminal/choices.ts';
import { printJson } from '../../src/terminal/output.ts';
import { CONFIGS, writeSafetensors } from '../../tools/checkpoints.ts';
import { PYTHON_FLAG, pytorch } from '../../tools/pytorch.ts';
import { median, OUT, printTable, runBench, sameCommand } from '../shared/bench.ts';
import { openPasses } from './engine.ts';

const SENTENCE_TOKENS = 20;

type Cost = Record<'ms' | 'bytes', number>;

/** Every token is scored, as in PyTorch. The product leaves the prompt's opening out, which is quicker. */
function sequenceOf(length: number, sentences: number): Sequence {
  const random = seeded('tokens');
  const edge = (i: number): number => length - (sentences - i) * SENTENCE_TOKENS;
  return {
    tokens: Array.from({ length }, () => Math.floor(random() * 30_000)),
    opening: 0,
    sentences: Array.from({ length: sentences }, (_, i) => ({ start: edge(i), end: edge(i + 1) })),
  };
}

/** Time and memory depend on a model's sizes alone. */
async function randomModel(): Promise<string> {
  const directory = path.join(OUT, 'qwen3-0.6b-random');
  if (!existsSync(directory)) await writeSafetensors(directory, CONFIGS['qwen3-0.6b']);
  return directory;
}

await runBench({
  summary: 'Measure the time and peak memory of input × gradient, and PyTorch’s time',
  flags: {
    model: { value: 'ID', help: 'The model or folder (random weights of Qwen3-0.6B’s sizes)' },
    tokens: { value: 'A,B', help: 'The lengths to try (1000,3000)' },
    sentences: { value: 'N', help: `How many sentences of ${SENTENCE_TOKENS} tokens (1)` },
    repeats: { value: 'N', help: 'Runs of each, taking turns; the median counts (3)' },
    alone: { help: 'Leave PyTorch out' },
    once: { help: 'One run in this process, as JSON' },
    python: PYTHON_FLAG,
    models: MODEL_FLAGS.models,
  },
  examples: ['--tokens 1000', '--alone'],

  async run(args) {
    const named = args.text('model');
    const directory = await (named ? chooseWeights(args, named).directory() : randomModel());
    const sentences = args.number('sentences', [1, 20]) ?? 1;
    const lengths = splitNames(args.text('tokens') ?? '1000,3000').map(Number);
    if (!lengths.every((n) => Number.isInteger(n) && n > sentences * SENTENCE_TOKENS)) {
      throw args.misuse('--tokens lists whole numbers, each larger than the sentences');
    }
    if (args.has('once')) {
      const passes = await openPasses(directory);
      const began = performance.now();
      await passes.relevance(sequenceOf(lengths[0]!, sentences), GRADIENT);
      const ms = performance.now() - began;
      return printJson({ ms, bytes: 1024 * process.resourceUsage().maxRSS });
    }

    const rows = lengths.map((length) => {
      const command = sameCommand('--tokens', length, '--once');
      const [sequence, python] = [sequenceOf(length, sentences), args.text('python')];
      const runs = Array.from({ length: args.number('repeats', [1, 20]) ?? 3 }, () => ({
        ...(JSON.parse(String(execFileSync(process.execPath, command))) as Cost),
        theirs: args.has('alone') ? NaN : pytorch(directory, 'gradient', sequence, python).ms,
      }));
      const [ours, theirs] = [median(runs.map((r) => r.ms)), median(runs.map((r) => r.theirs))];
      const beside = theirs ? [formatMs(theirs), (ours / theirs).toFixed(2)] : ['', ''];
      const peak = formatBytes(Math.max(...runs.map((r) => r.bytes)));
      return [length, peak, formatMs(ours), ...beside];
    });
    printTable([['Tokens', 'Peak memory', 'Time', 'PyTorch', 'Ratio'], ...rows]);
  },
});
