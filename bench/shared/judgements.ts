// Keeps a verifier's judgements on disk, so that a benchmark resumes and a second run is instant.

import { createHash } from 'node:crypto';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Judgement, Verifier } from '../../src/core/ports.ts';
import { OUT } from './bench.ts';

const LINE = /^(\w{40}) (\S+) (\S+);$/gm;

/** Delete bench/out/judgements after changing a model's file. */
export async function stored(verifier: Verifier): Promise<Verifier> {
  if (verifier.id === 'overlap') return verifier;
  const file = path.join(OUT, 'judgements', `${verifier.id.replaceAll('/', '--')}.txt`);
  await mkdir(path.dirname(file), { recursive: true });
  const known = new Map<string, Judgement>();
  const lines = await readFile(file, 'utf8').catch(() => '');
  for (const [, key, support, contradiction] of lines.matchAll(LINE)) {
    known.set(key!, { support: Number(support), contradiction: Number(contradiction) });
  }
  return {
    ...verifier,
    async judge(pairs) {
      const judgements: Judgement[] = [];
      for (const pair of pairs) {
        const key = createHash('sha1').update(`${pair.evidence}\0${pair.claim}`).digest('hex');
        if (!known.has(key)) {
          const judgement = (await verifier.judge([pair]))[0]!;
          known.set(key, judgement);
          await appendFile(file, `${key} ${judgement.support} ${judgement.contradiction};\n`);
        }
        judgements.push(known.get(key)!);
      }
      return judgements;
    },
  };
}
