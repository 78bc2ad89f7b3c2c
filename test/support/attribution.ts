import { copyFileSync } from 'node:fs';
import path from 'node:path';
import type { Attributor } from '../../src/core/ports.ts';
import { overlap } from '../../src/core/text/words.ts';
import { STAND_IN } from '../../src/models/catalogue.ts';
import { defaultModelFolder } from '../../src/models/node/folder.ts';
import { ensureWeights } from '../../src/models/node/stock.ts';
import { CONFIGS, writeSafetensors, writeShards } from '../../tools/checkpoints.ts';
import { scratch } from './files.ts';

export const standInFolder = () => ensureWeights(STAND_IN, { folder: defaultModelFolder() });

/** Random weights with a real tokenizer: quick, and no good at English. */
export async function babbler(format: 'safetensors' | 'shards', family = 'qwen3') {
  const [folder, real] = [scratch(), await standInFolder()];
  const config = { ...CONFIGS[family], vocab_size: 49_152 };
  await (format === 'shards'
    ? writeShards(folder, config, 'q4f16_1')
    : writeSafetensors(folder, config));
  for (const file of ['tokenizer.json', 'tokenizer_config.json']) {
    copyFileSync(path.join(real, file), path.join(folder, file));
  }
  return folder;
}

export const DOCS = [
  { title: 'Orna', text: 'The river Orna floods every spring. Herons nest on its banks.' },
  { title: 'Velmar', text: 'The Velmar bridge was designed by Ilse Brandt. It opened in 1974.' },
  { title: 'Kesh', text: 'The harbour of Kesh was built by Tomas Reed. It exports salted cod.' },
];

export const REQUEST = {
  question: 'Who designed the Velmar bridge, and what does Kesh export?',
  passages: DOCS,
  sentences: [
    { text: 'The bridge was designed by Ilse Brandt.', citations: [2] },
    { text: 'Kesh exports salted cod.', citations: [1] },
  ],
  method: 'gradient',
};

/** Relies on a passage as far as it shares the sentence's words. */
export function scriptedAttributor(fields = {}) {
  const requests = [];
  const attributor: Attributor = {
    id: 'scripted',
    standIn: fields.standIn ?? false,
    estimate: async () => 1,
    async attribute(request, hooks) {
      requests.push(request);
      hooks?.onProgress?.({ done: 0.5, msLeft: 1 });
      const sentences = request.sentences.map(({ text }) => ({
        passages: request.passages.map((passage) => overlap(text, passage.text) ** 4),
        words: [],
      }));
      const about = { method: request.method, model: 'scripted', runtime: 'test', standIn: false };
      return { ...about, logProbability: -1, plausible: true, words: [], sentences, ...fields };
    },
  };
  return { attributor, requests };
}
