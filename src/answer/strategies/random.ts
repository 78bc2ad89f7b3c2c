// Revises by chance. A trigger that does no better at the same rate knows nothing about the answer.

import { GENERAL } from '../toolkit/general-settings.ts';
import { BY_CHANCE, refineWhen, revisionSettings } from '../toolkit/refine.ts';
import { defineStrategy } from '../toolkit/strategy.ts';

export const random = defineStrategy({
  name: 'random',
  summary: 'Revise by chance, as a control',
  settings: { ...revisionSettings('generic', 'always'), rate: GENERAL.rate },
  ...refineWhen(BY_CHANCE),
  describeReading: ({ fired, threshold }) =>
    `A ${Math.round(100 * (threshold ?? 0))}% chance of revising ${fired ? 'came up' : 'did not come up'}.`,
});
