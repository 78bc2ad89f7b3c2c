// Revises the whole answer when the verifier does not confirm one of its sentences.

import { THRESHOLD } from '../toolkit/general-settings.ts';
import { BY_VERIFIER, refineWhen, revisionSettings } from '../toolkit/refine.ts';
import { defineStrategy } from '../toolkit/strategy.ts';

export const nli = defineStrategy({
  name: 'nli',
  summary: 'Revise when the verifier does not confirm a sentence',
  settings: { ...revisionSettings('targeted', 'better'), threshold: THRESHOLD },
  supportNeeded: ({ threshold }) => threshold,
  ...refineWhen(BY_VERIFIER),
});
