// What stands in Check's form, kept in local storage so that it survives a reload.

import * as z from 'zod/mini';
import { parseStored } from '../../core/stored.ts';
import { Inputs } from '../../library/checks.ts';
import { readItem, writeItem } from './web-storage.ts';

const KEY = 'citeloop.check';

export const EMPTY_INPUTS: Inputs = {
  draft: { markdown: '' },
  against: 'own',
  pasted: '',
  files: [],
};

const KeptForm = z.object({
  version: z._default(z.literal(1), 1),
  inputs: z._default(Inputs, EMPTY_INPUTS),
  /** The id of the check that is on show. */
  shown: z.optional(z.string()),
});
export type KeptForm = z.infer<typeof KeptForm>;

export function readForm(): KeptForm {
  return parseStored(KeptForm, readItem('localStorage', KEY));
}

/** Returns whether the browser allowed it. */
export function writeForm(form: KeptForm): boolean {
  return writeItem('localStorage', KEY, JSON.stringify(form));
}
