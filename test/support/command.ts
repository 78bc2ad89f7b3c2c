// Runs the built command as a user would.

import { execFile } from 'node:child_process';
import path from 'node:path';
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
export const citeloop = (args: string[], options?) =>
  node([path.join(ROOT, manifest.bin.citeloop), ...args], options);
