import { expect } from 'vitest';
import { ask, overlapVerifier, parseRun } from '../../src/index.ts';

/** Finds these passages, whatever the query. */
export const always = (passages) => ({
  search: async () => ({ hits: passages.map((one) => ({ ...one, score: 1 })), method: 'keyword' }),
});

/** Asks with word overlap as the usual verifier, and checks that the Run survives being stored. */
export async function answered(question: string, ports, options = {}) {
  const run = await ask(question, { verifier: overlapVerifier, ...ports }, options);
  expect(parseRun(JSON.parse(JSON.stringify(run)))).toEqual(run);
  return run;
}
