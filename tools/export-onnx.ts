// Makes ONNX files from safetensors. With no argument: the small profile, which the tests use.

import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  EMBEDDER,
  findModel,
  MODELS,
  PROFILES,
  RERANKER,
  STAND_IN,
} from '../src/models/catalogue.ts';
import { ensureModel, exportCheckpoint, exportFromHub } from '../src/models/node/folder.ts';
import { ensureWeights } from '../src/models/node/stock.ts';
import { helpOrRun, type Command } from '../src/terminal/arguments.ts';
import { fetching, MODEL_FLAGS } from '../src/terminal/choices.ts';
import { print, runCommand } from '../src/terminal/output.ts';

const command: Command = {
  summary: 'Make an ONNX file from a model of the catalogue, or from a checkpoint',
  usage: '[REPO | FOLDER] [options]',
  notes:
    'A checkpoint is a Llama, SmolLM3, DeBERTa-v3 or BERT model in one model.safetensors.\n' +
    'With no model named, it fetches or exports whatever the small profile lacks.',
  flags: {
    precision: { value: 'NAME', help: 'q8 (the default), q4 or fp32' },
    models: MODEL_FLAGS.models,
  },
  examples: ['OWNER/MODEL --precision q4'],

  async run(args) {
    const precision = args.choice('precision', ['q8', 'q4', 'fp32']) ?? 'q8';
    const [named] = args.positionals;
    const onnxModels = MODELS.filter((model) => model.runtime === 'onnx');
    if (named && existsSync(path.join(named, 'config.json'))) {
      await exportCheckpoint(named, precision);
      print(named);
    } else if (named) {
      const chat = !/nli|bert|marco|rerank/i.test(named);
      const other = { id: named, origin: named, role: chat ? 'chat' : 'verifier' } as const;
      const options = fetching(args, named);
      await exportFromHub(onnxModels.find(({ id }) => id === named) ?? other, precision, options);
      print(path.join(options.folder, named));
    } else {
      const { verifier, judge, chat } = PROFILES.small;
      for (const id of [EMBEDDER.id, RERANKER.id, verifier, judge, chat]) {
        const model = findModel(onnxModels, id);
        print(await ensureModel(model, 'q8', fetching(args, model.name)));
      }
      print(await ensureWeights(STAND_IN, fetching(args, STAND_IN.name)));
    }
  },
};

await runCommand(() => helpOrRun(command, process.argv.slice(2), 'npm run export --'));
