import { checkEncoding } from '../../core/documents/decode.ts';
import { typeOf } from '../../core/documents/types.ts';
import { count } from '../../core/text/units.ts';
import type { CheckedSentence } from '../../core/verify/verdicts.ts';
import type { Arguments, Command } from '../../terminal/arguments.ts';
import { chooseVerifier, MODEL_FLAGS, VERIFIER_FLAG } from '../../terminal/choices.ts';
import { readNamed } from '../../terminal/input.ts';
import { note } from '../../terminal/output.ts';
import { INDEX_FLAGS } from '../../terminal/ports.ts';

const UNDER_THE_BAR = 3;

/** Items are JSON whatever their file is called. */
function isReport(args: Arguments, file: string, bytes: Uint8Array): boolean {
  if (args.has('sources')) return true;
  if (file === '-' || [undefined, 'json', 'csv'].includes(typeOf(file))) return false;
  const start = new TextDecoder().decode(bytes.subarray(0, 200)).replace(/[\s\0\ufffd]/g, '');
  return !/^(?:\[?\{|\[\]|$)/.test(start);
}

function holdTo(least: number, sentences: readonly CheckedSentence[]): void {
  const claims = sentences.filter(({ verdict }) => verdict !== 'no-claim').length;
  const supported = sentences.filter(({ verdict }) => verdict === 'supported').length;
  if (100 * supported >= least * claims) return;
  const share = Math.floor((1000 * supported) / claims) / 10;
  note(
    `citeloop: ${supported} of ${count(claims, 'claim')} supported (${share}%), which is under ${least}%.`,
  );
  process.exitCode ??= UNDER_THE_BAR;
}

export const checkCommand: Command = {
  summary: 'Give a verdict on each claim of a report, or of cited answers from anywhere',
  usage: 'check (REPORT --sources PATH... | FILE) [options]',
  notes:
    'REPORT is a Markdown, text, HTML, Word or PDF file. Findings print as file:line:column.\n' +
    'FILE holds items as JSON Lines, an array or {"data": [...]}. "-" is standard input. An item:\n' +
    '  {"id": "a", "output": "Lima is the capital [1].", "docs": [{"title": "Peru", "text": "..."}]}',
  flags: {
    sources: {
      value: 'PATH...',
      many: true,
      help: 'The files and folders that the report draws on',
    },
    repair: { help: 'Correct, trim and add citations, with no language model' },
    'fail-under': {
      value: 'N',
      help: `Exit ${UNDER_THE_BAR} unless N percent of the claims are supported`,
    },
    out: {
      value: 'FILE...',
      many: true,
      help: 'Save a report’s findings as .html or .csv, or its text as .md or .txt',
    },
    ...INDEX_FLAGS,
    index: {
      value: 'DIR',
      help: 'Search this index too. Items are then repaired, and need no "docs"',
    },
    report: { help: 'Print the evidence for each sentence as well' },
    encoding: {
      value: 'NAME',
      help: 'Of a report and its sources, if they are text (detected for each)',
    },
    ...MODEL_FLAGS,
    verifier: VERIFIER_FLAG,
  },
  examples: [
    'check report.md --sources papers/ notes.txt --fail-under 90',
    'check report.md --sources papers/ --repair --out mended.md findings.html',
    'check answers.jsonl --repair --report',
    'check answers.json --verifier overlap --json',
  ],

  async run(args) {
    const file = args.only(
      args.has('sources') ? 'report, before --sources' : 'report or file of answers',
    );
    const least = args.number('fail-under', [0, 100], false) ?? 0;
    if (args.has('encoding')) checkEncoding(args.text('encoding')!);
    const load = chooseVerifier(args);
    const input = await readNamed(file);
    const check = isReport(args, file, input.bytes)
      ? (await import('./report.ts')).checkReport
      : (await import('./items.ts')).checkItems;
    holdTo(least, await check(input, args, load));
  },
};
