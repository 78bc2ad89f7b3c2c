// The study that comes with the site: real runs on the bundled sets, from `bench/study/run.ts`.

import { entriesOfFile, type Outcome } from '../../lab/entries.ts';
import { gather } from '../../lab/gather.ts';
import { resultOf, type Findings, type Result } from '../../lab/results.ts';
import { chunksOf } from '../../platform/browser/files.ts';
import { fetchSiteFile } from '../../platform/browser/site-file.ts';
import { STUDY_FILE } from './addresses.ts';

export interface Shipped {
  findings: Findings[];
  outcomes: Map<Result, Outcome>;
}

async function read(): Promise<Shipped> {
  const file = await fetchSiteFile(STUDY_FILE, 'the recorded study');
  const outcomes = new Map<Result, Outcome>();
  const findings = await gather(entriesOfFile('The recorded study', chunksOf(file)), (outcome) => {
    const result = resultOf(outcome);
    outcomes.set(result, outcome);
    return result;
  });
  return { findings, outcomes };
}

let loaded: Promise<Shipped> | undefined;

export function shippedStudy(): Promise<Shipped> {
  loaded ??= read();
  loaded.catch(() => (loaded = undefined));
  return loaded;
}
