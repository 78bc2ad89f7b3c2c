// Makes ONNX files from safetensors. With no argument: the small profile, which the tests use.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Problem } from '../src/core/errors.ts';
import {
  EMBEDDER,
  findModel,
  MODELS,
  PROFILES,
  RERANKER,
  STAND_IN,
} from '../src/models/catalogue.ts';
import {
  defaultModelFolder,
  ensureModel,
  exportCheckpoint,
  exportFromHub,
} from '../src/models/node/folder.ts';
import { ensureWeights } from '../src/models/node/weights.ts';
import { progressLine, runCommand } from '../src/terminal/output.ts';

const HELP = `Usage: npm run export -- [REPO | FOLDER] [--precision q8|q4|fp32] [--models DIR]

Makes an ONNX file from a model of the catalogue, or from a Llama, SmolLM3, DeBERTa-v3 or BERT
checkpoint in one model.safetensors.
With no model named, fetches or exports whatever the small profile lacks.
`;

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      precision: { type: 'string', default: 'q8' },
      models: { type: 'string', default: defaultModelFolder() },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const { precision, models: folder } = values;
  if (values.help) return void process.stdout.write(HELP);
  if (precision !== 'q8' && precision !== 'q4' && precision !== 'fp32') {
    throw new Problem('input', `--precision is q8, q4 or fp32, not "${precision}".`);
  }
  const [named] = positionals;
  const onnxModels = MODELS.filter((model) => model.runtime === 'onnx');
  if (named && existsSync(path.join(named, 'config.json'))) {
    await exportCheckpoint(named, precision);
    console.log(named);
  } else if (named) {
    const chat = !/nli|bert|marco|rerank/i.test(named);
    const other = { id: named, origin: named, role: chat ? 'chat' : 'verifier' } as const;
    const model = onnxModels.find(({ id }) => id === named) ?? other;
    await exportFromHub(model, precision, { folder, onProgress: progressLine(named) });
    console.log(path.join(folder, named));
  } else {
    const { verifier, judge, chat } = PROFILES.small;
    for (const id of [EMBEDDER.id, RERANKER.id, verifier, judge, chat]) {
      const model = findModel(onnxModels, id);
      console.log(await ensureModel(model, 'q8', { folder, onProgress: progressLine(model.name) }));
    }
    console.log(await ensureWeights(STAND_IN, { folder, onProgress: progressLine(STAND_IN.name) }));
  }
});
