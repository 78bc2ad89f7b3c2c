import path from 'node:path';
import { Problem } from '../errors.ts';
import type { Outcome } from '../lab/entries.ts';
import { gather, type Gathered } from '../lab/gather.ts';
import { scoreAnswer } from '../lab/metrics/scores.ts';
import { alceExports, reportExports } from '../lab/report/exports.ts';
import { groupsOf } from '../lab/report/groups.ts';
import { reportOn } from '../lab/report/report.ts';
import { toPlainText } from '../lab/report/text.ts';
import { resultOf, type Result } from '../lab/results.ts';
import type { Verifier } from '../ports.ts';
import { entriesIn, findExperiments } from '../storage/experiment-folder.ts';
import { writeWhole } from '../storage/files.ts';
import { count } from '../text/units.ts';
import { remembering } from '../verify/remember.ts';
import type { Arguments, Command } from './arguments.ts';
import { chooseVerifier, MODEL_FLAGS } from './choices.ts';
import { meter, note, print, printJson } from './terminal.ts';

async function read(place: string): Promise<Gathered[]> {
  const torn = (file: string): void =>
    note(`Warning: the last line of ${file} is unfinished, and is left out.`);
  const found: Gathered[] = [];
  for (const files of await findExperiments(place))
    found.push(...(await gather(entriesIn(files, torn))));
  if (found.length > 0) return found;
  throw new Problem('input', `${place} holds no runs. Make some with: citeloop run --out ${place}`);
}

/** Scores again, in memory, whatever was scored otherwise than the flags ask. */
async function rescore(all: Gathered[], args: Arguments): Promise<void> {
  const judges = new Map<string, Verifier>();
  for (const { experiment, outcomes } of all) {
    const { models, settings } = experiment;
    const [id, alce] = [args.text('judge') ?? models.judge!, args.has('alce') || settings.alce];
    if (experiment.task !== 'cited' || (id === models.judge && alce === settings.alce)) continue;
    if (!judges.has(id)) judges.set(id, remembering(await chooseVerifier(args, id)()));
    const judge = judges.get(id)!;
    const show = meter();
    for (const [i, run] of outcomes.entries()) {
      if (run.format !== 'citeloop-run') continue;
      run.scores = await scoreAnswer({ ...run, output: run.answer }, { judge, alce });
      show(`Scoring again: ${i + 1} of ${outcomes.length}`, i + 1, outcomes.length);
    }
    [models.judge, settings.alce] = [judge.id, alce];
  }
}

export const reportCommand: Command = {
  summary: 'Compare the strategies of some runs, with intervals and tests',
  usage: 'report DIR… [options]',
  notes:
    'DIR is a folder from "citeloop run", a folder of such folders, or a file saved by the page.\nShards are joined. Other data, models or settings are reported apart.',
  flags: {
    out: { value: 'DIR', help: 'Also write HTML, Markdown, CSV, SVG and ALCE-format files there' },
    against: { value: 'NAME', help: 'The strategy to compare the others with (baseline)' },
    judge: { value: 'ID', help: 'Score again with this judge. The runs are not changed' },
    alce: { help: 'Score again as ALCE’s scorer does' },
    ...MODEL_FLAGS,
  },
  examples: ['report noisy', 'report clean noisy --out report', 'report shards/* --json'],

  async run(args) {
    if (args.positionals.length === 0) throw args.misuse('Name at least one folder of runs');
    const [out, against] = [args.text('out'), args.text('against')];
    const all: Gathered[] = [];
    for (const place of args.positionals) all.push(...(await read(place)));
    await rescore(all, args);

    const whole = new Map<Result, Outcome>();
    const groups = groupsOf(
      all.map(({ experiment, outcomes }) => {
        const results = outcomes.map(resultOf);
        results.forEach((result, i) => whole.set(result, outcomes[i]!));
        return { experiment, results };
      }),
    );
    const report = reportOn(groups, against);
    if (args.has('json')) printJson(report);
    else print(toPlainText(report));
    if (!out) return;

    const study = { groups, report, open: (result: Result) => Promise.resolve(whole.get(result)!) };
    const files = [...reportExports(study), ...alceExports(study)];
    for (const { file, write } of files)
      await writeWhole(path.join(out, file), Buffer.from(await write()));
    note(`Wrote ${count(files.length, 'file')} to ${out}. Open ${path.join(out, files[0]!.file)}.`);
  },
};
