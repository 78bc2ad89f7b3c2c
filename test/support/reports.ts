// Reports checked by word overlap, which needs no model.

import { checkClaims } from '../../src/core/report/check.ts';
import { prepare } from '../../src/core/report/prepare.ts';
import { Sources } from '../../src/core/report/sources.ts';
import { byDocument, inOrder } from '../../src/core/report/supplied.ts';
import { read } from './documents.ts';
import { withHeads } from './models.ts';

export async function sourcesOf(files: Record<string, string | Uint8Array>) {
  const all = await Promise.all(
    Object.entries(files).map(([name, content]) => read(content, name)),
  );
  return new Sources(inOrder(byDocument(all.flatMap(({ passages }) => passages))));
}

/** Its verifier confirms a claim only if the evidence has every word of it. */
export async function check(markdown: string, files, options = {}) {
  return checkClaims(prepare({ markdown }, await sourcesOf(files), options), withHeads().verifier);
}

export const FERRY = {
  'ferry.md': '# Ferry timetable\n\nThe ferry leaves Norwick at nine.',
  'bikes.txt': 'Bicycles travel free on Sundays.',
};
