// Runs the built command as a user would.

import { execFile } from 'node:child_process';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import manifest from '../../package.json';
import { ROOT, scratch } from './files.ts';

export function node(
  args: string[],
  { cwd = scratch(), env = {}, input = '', onStart = () => undefined } = {},
) {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      args,
      { cwd, env: { ...process.env, ...env } },
      (error, out, err) => resolve({ code: error?.code ?? error?.signal ?? 0, out, err }),
    );
    child.stdin.end(input);
    onStart(child);
  });
}
export const COMMAND = path.join(ROOT, manifest.bin.citeloop);
export const citeloop = (args: string[], options?) => node([COMMAND, ...args], options);

/** Starts a server of ours on a free port, which ends with the test, and gives what it first prints. */
export function serving(args: string[], options = {}) {
  return new Promise((resolve, reject) => {
    const onStart = (child) => {
      onTestFinished(() => void child.kill());
      child.stdout.once('data', (line) => resolve(JSON.parse(line)));
    };
    node([...args, '--port', '0', '--json'], { ...options, onStart }).then(({ err }) =>
      reject(new Error(err)),
    );
  });
}
