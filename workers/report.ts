// Works out a report, which for thousands of runs would hold the page up.

import { groupsOf } from '../src/lab/report/groups.ts';
import { reportOn, type Report } from '../src/lab/report/report.ts';
import type { Findings } from '../src/lab/results.ts';
import { expose } from '../src/platform/browser/rpc.ts';

const api = {
  report: (findings: Findings[], against?: string): Report => reportOn(groupsOf(findings), against),
};

export type ReportApi = typeof api;
expose(api);
