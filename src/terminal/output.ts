// What every command shares: exit codes, and progress and warnings on standard error.

import { isProblem, messageOf, Problem } from '../core/errors.ts';
import { writeSentence } from '../core/text/answer.ts';
import { formatBytes } from '../core/text/units.ts';
import { describeWorking, explain } from '../core/verify/report.ts';
import { fails, verdictWords, type CheckedSentence } from '../core/verify/verdicts.ts';
import type { OnProgress } from '../models/download.ts';

/** Text from documents and models must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

let statusShown = false;

function clearStatus(): void {
  if (statusShown) process.stderr.write('\r\x1b[K');
  statusShown = false;
}

export function print(text: string): void {
  clearStatus();
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  clearStatus();
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

const VERDICT_WIDTH = 15;

export function verdictLine(sentence: CheckedSentence): string {
  const why = fails(sentence) || sentence.doubtful ? explain(sentence) : '';
  const under = [why, ...describeWorking(sentence)].filter(Boolean);
  const [words, indent] = [verdictWords(sentence), `\n${''.padEnd(VERDICT_WIDTH)}`];
  const head = words.length < VERDICT_WIDTH ? words.padEnd(VERDICT_WIDTH) : words + indent;
  return head + [writeSentence(sentence), ...under].join(indent);
}

export function note(text: string): void {
  clearStatus();
  process.stderr.write(`${printable(text)}\n`);
}

/** Reports a share of some work: in place on a terminal, and so many times in a log. */
export function meter(logged = 5): (text: string, done: number, total: number) => void {
  let last = -1;
  return (text, done, total) => {
    const steps = process.stderr.isTTY ? 200 : logged;
    const step = Math.floor((steps * done) / total);
    if (step === last) return;
    last = step;
    if (!process.stderr.isTTY || done >= total) return note(text);
    process.stderr.write(`\r\x1b[K${text}`);
    statusShown = true;
  };
}

/** A meter that counts: "Embedding: 5 of 80". */
export function counter(name: string): (done: number, total: number) => void {
  const show = meter();
  return (done, total) => show(`${name}: ${done} of ${total}`, done, total);
}

export function progressLine(name: string): OnProgress {
  const show = meter();
  return ({ stage, loaded, total }) => {
    if (stage === 'download' && loaded > 0) {
      show(`Downloading ${name}: ${formatBytes(loaded)} of ${formatBytes(total)}`, loaded, total);
    } else if (stage === 'convert') {
      note(`Converting ${name} to ONNX. This happens once and can take a few minutes.`);
    } else if (statusShown) {
      note(`Downloaded ${name}.`);
    }
  };
}

/** Exit 2 for bad usage or input and 1 otherwise. Only a bug prints a stack trace. */
export async function runCommand(command: () => Promise<void>): Promise<void> {
  // `citeloop search … | head` closes the pipe early, which is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });
  try {
    await command();
  } catch (error) {
    const known = error instanceof Problem || !(error instanceof Error);
    note(`citeloop: ${known ? messageOf(error) : error.stack}`);
    process.exitCode = isProblem(error, 'input') ? 2 : 1;
  }
}
