// Ways to put a claim about a table into words. Fitting sees only `tune`, so that `report` is new to it.

import type { Split } from './files.ts';

/**
 * ROW and OTHER are rows, YEAR and BEFORE are columns, and VALUE, EARLIER and RESULT are figures.
 * In "a/b" the first word is for a rise or for more, and the second for the opposite.
 */
export const WORDINGS = {
  cell: {
    tune: [
      'ROW was VALUE in YEAR.',
      'In YEAR, ROW came to VALUE.',
      'The company reported ROW of VALUE for YEAR.',
      'For YEAR, the figure for ROW is VALUE.',
      'YEAR ROW: VALUE.',
      'According to the table, ROW totaled VALUE in fiscal YEAR.',
    ],
    report: [
      'ROW stood at VALUE in YEAR.',
      'The YEAR accounts put ROW at VALUE.',
      'VALUE was recorded for ROW in YEAR.',
      'During YEAR the group had ROW amounting to VALUE.',
    ],
  },
  cells: {
    tune: [
      'ROW was VALUE in YEAR and EARLIER in BEFORE.',
      'ROW rose/fell from EARLIER in BEFORE to VALUE in YEAR.',
      'ROW was VALUE and EARLIER in YEAR and BEFORE, respectively.',
      'ROW increased/decreased to VALUE in YEAR from EARLIER in BEFORE.',
    ],
    report: [
      'In YEAR ROW reached VALUE, compared with EARLIER in BEFORE.',
      'From EARLIER in BEFORE, ROW went up/down to VALUE in YEAR.',
    ],
  },
  trend: {
    tune: [
      'ROW was higher/lower in YEAR than in BEFORE.',
      'ROW increased/decreased from BEFORE to YEAR.',
      'Compared with BEFORE, ROW rose/fell in YEAR.',
      'ROW was lower/higher in BEFORE than in YEAR.',
    ],
    report: [
      'ROW grew/shrank between BEFORE and YEAR.',
      'YEAR saw more/less ROW than BEFORE did.',
      'ROW in YEAR was above/below its BEFORE level.',
    ],
  },
  rows: {
    tune: [
      'In YEAR, ROW was higher/lower than OTHER.',
      'ROW was greater/less than OTHER in YEAR.',
      'OTHER was smaller/larger than ROW in YEAR.',
    ],
    report: ['ROW exceeded/trailed OTHER in YEAR.', 'For YEAR, ROW is bigger/smaller than OTHER.'],
  },
  difference: {
    tune: [
      'ROW increased/decreased by RESULT from BEFORE to YEAR.',
      'ROW was RESULT higher/lower in YEAR than in BEFORE.',
      'The difference in ROW between BEFORE and YEAR was RESULT.',
      'In YEAR, ROW rose/fell by RESULT compared to BEFORE.',
    ],
    report: [
      'Between BEFORE and YEAR, ROW climbed/dropped by RESULT.',
      'There was a RESULT rise/reduction in ROW in YEAR against BEFORE.',
    ],
  },
  percent: {
    tune: [
      'ROW increased/decreased by RESULT from BEFORE to YEAR.',
      'ROW rose/fell RESULT in YEAR compared with BEFORE.',
      'ROW was about RESULT higher/lower in YEAR than in BEFORE.',
    ],
    report: [
      'ROW was up/down RESULT in YEAR on BEFORE.',
      'From BEFORE to YEAR, ROW grew/declined by roughly RESULT.',
    ],
  },
  total: {
    tune: [
      'ROW totaled RESULT over BEFORE and YEAR together.',
      'The sum of ROW in BEFORE and YEAR is RESULT.',
    ],
    report: ['Across BEFORE and YEAR combined, ROW added up to RESULT.'],
  },
  average: {
    tune: ['The average ROW for BEFORE and YEAR was RESULT.'],
    report: ['ROW averaged RESULT in YEAR and BEFORE.'],
  },
  'total of rows': {
    tune: ['ROW and OTHER together came to RESULT in YEAR.'],
    report: ['In YEAR, the combined amount of ROW and OTHER was RESULT.'],
  },
} satisfies Record<string, Record<Split, string[]>>;
export type Kind = keyof typeof WORDINGS;

/** How a source gives a row's figures, if it is to be prose. */
export const PROSE = [
  'ROW was VALUE in YEAR, compared with EARLIER in BEFORE.',
  'In BEFORE, ROW was EARLIER, and in YEAR it was VALUE.',
  'ROW went from EARLIER in BEFORE to VALUE in YEAR.',
  'ROW was EARLIER in BEFORE. For YEAR, ROW was VALUE.',
];
