// Do the engine's numbers agree with PyTorch's and lxt's on a real model?

import { mkdtemp, copyFile, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { MAX_TOKENS } from '../../src/attribution/attributor.ts';
import { ATTNLRP } from '../../src/attribution/engine/attnlrp.ts';
import type { Passes, Sequence } from '../../src/attribution/engine/passes.ts';
import { GRADIENT, type Rules } from '../../src/attribution/engine/rules.ts';
import { layOut } from '../../src/attribution/layout.ts';
import { openEncoder } from '../../src/attribution/tokenizer.ts';
import { floatsOf } from '../../src/attribution/weights/tensors.ts';
import { mean } from '../../src/lab/statistics.ts';
import { diskFolder } from '../../src/models/node/weights.ts';
import { chooseWeights } from '../../src/terminal/attributors.ts';
import { MODEL_FLAGS } from '../../src/terminal/choices.ts';
import { writeShards, type Config } from '../../tools/checkpoints.ts';
import { PYTHON_FLAG, pytorch, type Reference } from '../../tools/pytorch.ts';
import { DATA_FLAG, printTable, runBench } from '../shared/bench.ts';
import { squadCases } from '../shared/squad-items.ts';
import { openPasses } from './engine.ts';

function correlation(a: readonly number[], b: readonly number[]): number {
  const [x, y] = [a, b].map((list) => ((middle) => list.map((v) => v - middle))(mean(list)));
  const dot = (p: number[], q: number[]): number => mean(p.map((v, i) => v * q[i]!));
  return dot(x!, y!) / Math.sqrt(dot(x!, x!) * dot(y!, y!));
}

/** The correlation of the logits, and of the scores of all tokens from the first passage on. */
async function compare(
  passes: Passes,
  sequence: Sequence,
  rules: Rules,
  { sentences: theirs }: Reference,
): Promise<[logits: number, scores: number]> {
  const { predictions, relevance } = await passes.relevance(sequence, rules);
  const logits = predictions.flat().map(({ logit }) => logit);
  const scores = theirs.map(({ sum }, i) =>
    correlation([...relevance[i]!.sum.slice(sequence.opening)], sum.slice(sequence.opening)),
  );
  return [
    correlation(
      logits,
      theirs.flatMap((s) => s.logits),
    ),
    Math.min(...scores),
  ];
}

/** A copy of the model in WebLLM's format, packed here. */
async function packed(directory: string): Promise<string> {
  const into = await mkdtemp(path.join(tmpdir(), 'citeloop-packed-'));
  const { checkpoint } = await openPasses(directory);
  const config = JSON.parse(await readFile(path.join(directory, 'config.json'), 'utf8')) as Config;
  await writeShards(into, config, 'q4f16_1', async (name) => floatsOf(await checkpoint.read(name)));
  await copyFile(path.join(directory, 'tokenizer.json'), path.join(into, 'tokenizer.json'));
  return into;
}

await runBench({
  summary: 'Compare the attribution engine with PyTorch and lxt on a pretrained model',
  flags: {
    model: { value: 'ID', help: 'The model or folder, safetensors or WebLLM’s (the stand-in)' },
    pack: { help: 'First pack its safetensors into four-bit shards' },
    limit: { value: 'N', help: 'How many SQuAD questions (2)' },
    python: PYTHON_FLAG,
    models: MODEL_FLAGS.models,
    data: DATA_FLAG,
  },
  examples: ['--model Qwen3-0.6B'],

  async run(args) {
    const original = await chooseWeights(args, args.text('model')).directory();
    const directory = args.has('pack') ? await packed(original) : original;
    const [passes, python] = [await openPasses(directory), args.text('python')];
    const encoder = await openEncoder(diskFolder(directory), passes.checkpoint);
    const rows: (string | number)[][] = [];
    let left = args.number('limit', [1, 100]) ?? 2;
    try {
      for await (const item of squadCases(args, 'test')) {
        // Two sentences, so that one forward pass is shared, with enough tokens to correlate.
        const sentences = [
          { text: `You asked: ${item.question}`, citations: [] },
          ...item.sentences,
        ];
        const layout = layOut({ ...item, sentences, method: 'gradient' }, encoder, MAX_TOKENS);
        for (const rules of [GRADIENT, ATTNLRP]) {
          const theirs = pytorch(directory, rules.name, layout, python);
          const found = await compare(passes, layout, rules, theirs);
          const against = rules === GRADIENT ? 'PyTorch' : 'lxt';
          rows.push([
            `${rules.name} against ${against}`,
            layout.tokens.length,
            ...found.map((r) => r.toFixed(7)),
          ]);
        }
        if (--left === 0) break;
      }
    } finally {
      if (directory !== original) await rm(directory, { recursive: true });
    }
    printTable([['Correlation', 'Tokens', 'Logits', 'Token scores'], ...rows]);
  },
});
