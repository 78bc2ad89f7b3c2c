// Keeps a model's replies on disk. Two conditions that send the same greedy request then cost one call,
// and a change to a strategy costs only the calls that are new. Token counts are kept; times are not.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Completion, LanguageModel } from '../../src/core/ports.ts';
import { writeWhole } from '../../src/platform/node/files.ts';
import { OUT } from './bench.ts';

type Reply = Completion & { text: string };

export function replaying(model: LanguageModel): LanguageModel {
  return {
    ...model,
    async generate(request, hooks) {
      const key = JSON.stringify([
        model.id,
        { ...request, seed: request.temperature && request.seed },
      ]);
      const file = path.join(OUT, 'replies', createHash('sha1').update(key).digest('hex'));
      const kept = await readFile(file, 'utf8').catch(() => '');
      if (kept) {
        const { text, ...completion } = JSON.parse(kept) as Reply;
        hooks.onText(text);
        return completion;
      }
      let text = '';
      const completion = await model.generate(request, {
        ...hooks,
        onText(piece) {
          text += piece;
          hooks.onText(piece);
        },
        onRestart() {
          text = '';
          hooks.onRestart?.();
        },
      });
      if (completion.finish !== 'aborted')
        await writeWhole(file, Buffer.from(JSON.stringify({ ...completion, text })));
      return completion;
    },
  };
}
