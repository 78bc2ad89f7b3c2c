// Self-Refine (Madaan et al., 2023): the model always critiques its own answer, and writes it again.

import { refineWhen, revisionSettings } from '../toolkit/refine.ts';
import { defineStrategy } from '../toolkit/strategy.ts';
import { QUIET } from '../toolkit/triggers.ts';

export const selfRefine = defineStrategy({
  name: 'self-refine',
  summary: 'Always revise, from the model’s own feedback',
  settings: revisionSettings('self', 'always'),
  ...refineWhen({ name: 'always', read: () => ({ ...QUIET, fired: true }) }),
  describeReading: () => 'This strategy always revises.',
});
