// `citeloop/lab`: the Lab's runner, metrics and reports, for any JavaScript runtime.
// docs/using/package.md describes it.

export { scoreAnswer, type Answer, type Scores } from './lab/metrics/scores.ts';
export type { Dataset } from './lab/datasets/item.ts';
export { readDataset } from './lab/datasets/read.ts';
export type { Outcome } from './lab/entries.ts';
export type { Experiment } from './lab/experiment.ts';
export { PRESETS } from './lab/presets.ts';
export { figureExports, reportExports, type Study } from './lab/report/exports.ts';
export type { Report } from './lab/report/report.ts';
export { toMarkdown } from './lab/report/text.ts';
export { Bootstrap, holm, pairedTest } from './lab/statistics.ts';
export { runStudy, type StudyOptions } from './lab/study.ts';
export type { LabPorts } from './lab/trials.ts';
