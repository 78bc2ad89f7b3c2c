// Installs the dependencies if they are missing or stale, so that `npm start` and `npm test` work
// on a fresh clone. It is plain JavaScript because nothing that reads TypeScript is there yet.

import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import process from 'node:process';

/** @type {(file: string) => number} */
const changed = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changed('node_modules/.package-lock.json') < changed('package-lock.json')) {
  // No dependency needs its install script, and onnxruntime-node's downloads GPU libraries.
  const { status } = spawnSync('npm ci --ignore-scripts', { shell: true, stdio: 'inherit' });
  process.exitCode = status ?? 1;
}
