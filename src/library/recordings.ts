// The recorded Runs that the site shows before any download. `npm run record` makes them.

import type { Run } from '../answer/run.ts';
import type { Attribution } from '../core/ports.ts';

/** A recording's address is this, and then its name. */
export const RECORDING_ADDRESS = '#/recorded/';

export const RECORDINGS = {
  compared: {
    title: 'Worked out',
    about: 'The model left its conclusion uncited. Comparing two passages’ figures bore it out.',
  },
  quiet: { title: 'Left alone', about: 'Every sentence passed its check, so nothing was revised.' },
  recited: {
    title: 'Re-cited',
    about: 'A sentence lacked the right citation. It got one, with no further model call.',
  },
  rewritten: {
    title: 'Rewritten',
    about: 'No passage supported a sentence, so the model rewrote that sentence alone.',
  },
  table: { title: 'A table', about: 'Each cell is checked with its row and column headers.' },
  declined: { title: 'Declined', about: 'The passages do not hold the answer, so none is given.' },
  attribution: {
    title: 'Heat map',
    about: 'Gradients through the model show which words it relied on.',
  },
  aml: {
    title: 'Step by step',
    about: 'One question on anti-money-laundering rules, from search to verdict.',
  },
} as const;
export type RecordingName = keyof typeof RECORDINGS;
export const RECORDING_NAMES = Object.keys(RECORDINGS) as RecordingName[];

export interface Recording {
  format: 'citeloop-recording';
  version: 1;
  /** How many questions were asked until one showed this. */
  tried: number;
  run: Run;
  attribution?: Attribution;
}
