// Keeps a verifier's judgements on disk, so that a benchmark resumes and a second run is instant.

import { createHash } from 'node:crypto';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Judgement, Verifier } from '../../src/core/ports.ts';
import { OUT } from './bench.ts';

/** The mark at its end tells a whole line from one that was cut short. */
const LINE = /^(\w{40}) (\S+);$/gm;

/** Delete bench/out/judgements after changing a model's file. */
export async function stored(verifier: Verifier): Promise<Verifier> {
  if (verifier.id === 'overlap') return verifier;
  const file = path.join(OUT, 'judgements', `${verifier.id.replaceAll('/', '--')}.txt`);
  await mkdir(path.dirname(file), { recursive: true });
  const lines = await readFile(file, 'utf8').catch(() => '');
  const known = new Map([...lines.matchAll(LINE)].map(([, key, value]) => [key!, value!]));
  const { heads } = verifier;

  async function recall<T>(asked: unknown[], work: () => Promise<T>): Promise<T> {
    const key = createHash('sha1').update(JSON.stringify(asked)).digest('hex');
    if (!known.has(key)) {
      known.set(key, JSON.stringify(await work()));
      await appendFile(file, `${key} ${known.get(key)};\n`);
    }
    return JSON.parse(known.get(key)!) as T;
  }

  return {
    ...verifier,
    heads: heads && {
      version: heads.version,
      weigh: (pair) => recall([heads.version, pair], () => heads.weigh(pair)),
      isClaim: (...asked) => recall([heads.version, ...asked], () => heads.isClaim(...asked)),
      answers: (...texts) => recall([heads.version, ...texts], () => heads.answers(...texts)),
    },
    async judge(pairs) {
      const judgements: Judgement[] = [];
      for (const pair of pairs)
        judgements.push(await recall([pair], async () => (await verifier.judge([pair]))[0]!));
      return judgements;
    },
  };
}
