// Keeps the prompted critic's readings on disk, so that a benchmark resumes.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { weighWith, type Weigh } from '../../src/answer/toolkit/critic.ts';
import type { LanguageModel, Token } from '../../src/core/ports.ts';
import { writeWhole } from '../../src/platform/node/files.ts';
import { OUT } from './bench.ts';

export function storedWeigh(model: LanguageModel): Weigh {
  const weigh = weighWith(model);
  return async (request) => {
    const key = createHash('sha1')
      .update(JSON.stringify([model.id, request]))
      .digest('hex');
    const file = path.join(OUT, 'readings', key.slice(0, 2), `${key}.json`);
    const stored = await readFile(file, 'utf8').catch(() => '');
    if (stored) return JSON.parse(stored) as Token[];
    const tokens = await weigh(request);
    await writeWhole(file, Buffer.from(JSON.stringify(tokens)));
    return tokens;
  };
}
