// The study that comes with the site: real runs on the bundled sets, from `bench/study/run.ts`.

import { entriesOfFile, type Outcome } from '../../lab/entries.ts';
import type { Experiment } from '../../lab/experiment.ts';
import { gather } from '../../lab/gather.ts';
import { keepingIn, type Result } from '../../lab/results.ts';
import { chunksOf } from '../../platform/browser/files.ts';
import { fetchSiteFile } from '../../platform/browser/site-file.ts';
import { EARLIER_STUDY_FILE, STUDY_FILE } from '../session/addresses.ts';
import type { Kept } from './experiments.svelte.ts';

/** A lesson's saved work names its runs by this, so no two studies may share it. */
function idOf({ version, dataset, created }: Experiment): string {
  return version === 1 ? `recorded ${dataset.name}` : `recorded ${dataset.name} ${created}`;
}

export function isOfEarlierStudy(id: string): boolean {
  return /^recorded \S+$/.test(id);
}

async function read(address: string): Promise<Kept[]> {
  const file = await fetchSiteFile(address, 'the recorded study');
  const recorded = new Map<Result, Outcome>();
  const entries = entriesOfFile('The recorded study', chunksOf(file));
  const findings = await gather(entries, keepingIn(recorded));
  return findings.map((found) => ({
    ...found,
    id: idOf(found.experiment),
    writer: null,
    concurrency: 1,
    recorded,
  }));
}

export function recordedStudy(): Promise<Kept[]> {
  return read(STUDY_FILE);
}

/** It is shipped only for students whose saved judgements and answers are about its runs. */
export function earlierStudy(): Promise<Kept[]> {
  return read(EARLIER_STUDY_FILE);
}
