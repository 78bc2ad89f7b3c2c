// The model’s first answer, never revised. The other strategies are measured against it.

import { refineWhen, revisionSettings } from '../toolkit/refine.ts';
import { defineStrategy } from '../toolkit/strategy.ts';
import { QUIET } from '../toolkit/triggers.ts';

const { critique, keep } = revisionSettings('generic', 'always');

export const baseline = defineStrategy({
  name: 'baseline',
  summary: 'Never revise',
  // They change nothing. One command line can then serve every refining strategy.
  settings: { critique: { ...critique, offered: ['flag'] }, keep: { ...keep, offered: ['flag'] } },
  ...refineWhen({ name: 'never', read: () => QUIET }),
  describeReading: () => 'This strategy never revises.',
});
