// `check` for one report and the files that it draws on.

import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { READABLE } from '../../core/documents/types.ts';
import { Problem } from '../../core/errors.ts';
import type { Verifier } from '../../core/ports.ts';
import { checkClaims } from '../../core/report/check.ts';
import { missingIn, summaryOf, verdictOf } from '../../core/report/describe.ts';
import { draftOf } from '../../core/report/draft.ts';
import { acceptAll, sentencesIn, standing, type Report } from '../../core/report/model.ts';
import { prepare } from '../../core/report/prepare.ts';
import { Sources } from '../../core/report/sources.ts';
import { byDocument, inOrder } from '../../core/report/supplied.ts';
import { csvOf } from '../../core/report/write/csv.ts';
import { htmlOf } from '../../core/report/write/html.ts';
import { writeMarkdown } from '../../core/report/write/markdown.ts';
import { linesUnder, missingLines } from '../../core/report/write/text.ts';
import { count } from '../../core/text/units.ts';
import { fails, type CheckedSentence } from '../../core/verify/verdicts.ts';
import { onFile } from '../../platform/node/files.ts';
import { nodeReaders } from '../../platform/node/readers.ts';
import type { Arguments } from '../../terminal/arguments.ts';
import { gatherFiles } from '../../terminal/gather-files.ts';
import { counter, note, print, printJson } from '../../terminal/output.ts';
import { chosenIndex } from '../../terminal/ports.ts';

/** A report with fewer claims is done before anyone would look for its progress. */
const LONG_REPORT = 30;

const WRITERS: Partial<Record<string, (report: Report) => string>> = {
  '.md': writeMarkdown,
  '.txt': writeMarkdown,
  '.csv': csvOf,
  '.html': htmlOf,
};

function writerOf(file: string): (typeof WRITERS)[string] {
  return WRITERS[path.extname(file).toLowerCase()];
}

function checkTargets(args: Arguments, report: string): void {
  const inputs = [report, ...args.list('sources')].map((file) => path.resolve(file));
  for (const out of args.list('out')) {
    if (!writerOf(out)) throw args.misuse(`--out writes .md, .txt, .html or .csv, not "${out}"`);
    if (inputs.includes(path.resolve(out)))
      throw args.misuse(`--out would overwrite ${out}, which is being read. Name another file`);
  }
}

/** The report may lie among its sources, and so may a copy from an earlier run. Neither is evidence. */
async function sourcesOf(
  args: Arguments,
  report: string,
): Promise<{ sources: Sources; failed: string[] }> {
  const paths = args.list('sources');
  const { passages, failed } = await gatherFiles(paths, {
    whole: false,
    encoding: args.text('encoding'),
    except: [report, ...args.list('out')],
    copies: true,
  });
  const indexed = args.has('index') ? (await chosenIndex(args)).passages : [];
  if (passages.length + indexed.length === 0) {
    const nothing = `There is no ${READABLE} file in ${paths.join(', ')}, other than the report. Check the path.`;
    throw new Problem('input', failed.join('\n') || nothing);
  }
  return {
    sources: new Sources([...inOrder(byDocument(passages)), ...byDocument(indexed)]),
    failed,
  };
}

function printFindings(report: Report, file: string, withEvidence: boolean): void {
  for (const claim of report.claims) {
    const [sentence, { line, column, page, finding }] = [standing(claim)!, claim];
    if (sentence.verdict === 'no-claim') continue;
    const isNews = fails(sentence) || sentence.doubtful || claim.accepted;
    const lacksOne = finding!.sentence.cites.some(({ source }) => !source);
    if (!withEvidence && !isNews && !lacksOne) continue;
    const head = `${file}:${line}:${column}: ${verdictOf(sentence)}${page ? ` (page ${page})` : ''}: ${claim.text}`;
    const under = linesUnder(claim, report, withEvidence || fails(sentence) ? 'named' : undefined);
    print([head, ...under].join('\n    '));
  }
  print([...missingLines(report), `${summaryOf(report)}.`].join('\n'));
}

function jsonOf(report: Report, id: string, isRepaired: boolean): object {
  const sentences = report.claims.map((claim) => {
    const { line, column, page, finding, accepted } = claim;
    const suggestion = accepted ? undefined : (finding!.suggestion ?? undefined);
    return { ...standing(claim), line, column, page, suggestion };
  });
  return {
    id,
    sentences,
    docs: report.passages,
    missing: missingIn(report).map(({ label, text }) => ({ label, text })),
    ...(isRepaired && { output: writeMarkdown(report) }),
  };
}

/** Resolves to its sentences. A source that cannot be read is a failure, once the findings are out. */
export async function checkReport(
  { bytes, name }: { bytes: Uint8Array; name: string },
  args: Arguments,
  load: () => Promise<Verifier>,
): Promise<CheckedSentence[]> {
  if (!args.has('sources') && !args.has('index'))
    throw args.misuse(`${name} is a report. Name the files that it draws on with --sources`);
  checkTargets(args, name);
  const draft = await draftOf(bytes, name, { ...nodeReaders(), encoding: args.text('encoding') });
  const { sources, failed } = await sourcesOf(args, name);
  const prepared = prepare(draft, sources);
  const [{ length }, show] = [prepared.claims, counter('Checking')];
  const checked = await checkClaims(prepared, await load(), {
    onFinding: (i) => length >= LONG_REPORT && show(i + 1, length),
  });
  const report = args.has('repair') ? acceptAll(checked) : checked;

  for (const warning of report.notes) note(`Note: ${warning}`);
  if (args.has('json')) printJson(jsonOf(report, name, args.has('repair')));
  else printFindings(report, name, args.has('report'));
  for (const out of args.list('out'))
    await onFile('write', out, () => writeFile(out, writerOf(out)!(report)));
  if (failed.length > 0)
    throw new Problem(
      'input',
      `${count(failed.length, 'source')} could not be read:\n${failed.join('\n')}`,
    );
  return sentencesIn(report);
}
