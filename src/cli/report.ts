import path from 'node:path';
import { Problem } from '../core/errors.ts';
import type { Verifier } from '../core/ports.ts';
import { count } from '../core/text/units.ts';
import { remembering } from '../core/verify/remember.ts';
import type { Outcome } from '../lab/entries.ts';
import type { Experiment } from '../lab/experiment.ts';
import { gather } from '../lab/gather.ts';
import { scoreAnswer } from '../lab/metrics/scores.ts';
import { alceExports, figureExports, reportExports } from '../lab/report/exports.ts';
import { groupsOf } from '../lab/report/groups.ts';
import { reportOn } from '../lab/report/report.ts';
import { toPlainText } from '../lab/report/text.ts';
import { keepingIn, resultOf, type Findings, type Result } from '../lab/results.ts';
import { entriesIn, findExperiments } from '../platform/node/experiment-folder.ts';
import { writeWhole } from '../platform/node/files.ts';
import type { Arguments, Command } from '../terminal/arguments.ts';
import { chooseVerifier, MODEL_FLAGS } from '../terminal/choices.ts';
import { note, print, printJson } from '../terminal/output.ts';

/** An experiment as the flags ask for it to be scored. Unchanged, it is the same object. */
function asAsked(experiment: Experiment, args: Arguments): Experiment {
  const { task, models, settings } = experiment;
  const [judge, alce] = [args.text('judge') ?? models.judge, args.has('alce') || settings.alce];
  if (task !== 'cited' || (judge === models.judge && alce === settings.alce)) return experiment;
  return { ...experiment, models: { ...models, judge }, settings: { ...settings, alce } };
}

/** Reads every place named. `whole`, if given, receives each result's outcome. */
async function read(args: Arguments, whole?: Map<Result, Outcome>): Promise<Findings[]> {
  const judges = new Map<string, Verifier>();
  const take = async (outcome: Outcome, stored: Experiment): Promise<Result> => {
    const asked = asAsked(stored, args);
    if (asked !== stored && outcome.format === 'citeloop-run') {
      const id = asked.models.judge!;
      if (!judges.has(id)) {
        note(`Scoring every run again with ${id}.`);
        judges.set(id, remembering(await chooseVerifier(args, id)()));
      }
      const scoring = { judge: judges.get(id)!, alce: asked.settings.alce };
      outcome.scores = await scoreAnswer({ ...outcome, output: outcome.answer }, scoring);
    }
    return (whole ? keepingIn(whole) : resultOf)(outcome);
  };
  const torn = (file: string): void =>
    note(`Warning: the last line of ${file} is unfinished, and is left out.`);

  const all: Findings[] = [];
  for (const place of args.positionals) {
    const before = all.length;
    for (const files of await findExperiments(place))
      all.push(...(await gather(entriesIn(files, torn), take)));
    if (all.length === before) {
      throw new Problem(
        'input',
        `${place} holds no runs. Make some with: citeloop run --out ${place}`,
      );
    }
  }
  return all.map(({ experiment, results }) => ({ experiment: asAsked(experiment, args), results }));
}

export const reportCommand: Command = {
  summary: 'Compare the strategies of some runs, with intervals and tests',
  usage: 'report DIR… [options]',
  notes:
    'DIR is a folder from "citeloop run", a folder of such folders, or a file saved by the page.\nShards are joined. Other data, models or settings are reported apart, and compared if their items are the same.',
  flags: {
    out: { value: 'DIR', help: 'Also write HTML, Markdown, CSV, SVG and ALCE-format files there' },
    against: {
      value: 'NAME',
      help: 'The strategy, model or row to compare the others with (baseline)',
    },
    judge: { value: 'ID', help: 'Score again with this judge. The runs are not changed' },
    alce: { help: 'Score again as ALCE’s scorer does' },
    ...MODEL_FLAGS,
  },
  examples: [
    'report noisy',
    'report clean noisy --out report',
    'report shards/* --json',
    'report graphs --against cfg1',
  ],

  async run(args) {
    if (args.positionals.length === 0) throw args.misuse('Name at least one folder of runs');
    const [out, against] = [args.text('out'), args.text('against')];
    const whole = new Map<Result, Outcome>();
    const groups = groupsOf(await read(args, out ? whole : undefined));
    const report = reportOn(groups, against);
    if (args.has('json')) printJson(report);
    else print(toPlainText(report));
    if (!out) return;

    const study = { groups, report, open: (result: Result) => Promise.resolve(whole.get(result)!) };
    const files = [...reportExports(study), ...figureExports(study), ...alceExports(study)];
    for (const { file, write } of files)
      await writeWhole(path.join(out, file), Buffer.from(await write()));
    note(`Wrote ${count(files.length, 'file')} to ${out}. Open ${path.join(out, files[0]!.file)}.`);
  },
};
