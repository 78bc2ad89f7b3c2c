// Builds the package when npm packs it, or installs it from a git address. npm runs the same hook after
// an install in the checkout itself, which needs no build.

import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import path from 'node:path';
import process from 'node:process';

const { npm_command: command = '', INIT_CWD: from = '.' } = process.env;
const here = (realpathSync(from) + path.sep).startsWith(realpathSync('.') + path.sep);

if (!here || ['pack', 'publish', 'link'].includes(command)) {
  // What `npm pack` prints is the archive's name, so the build's words go to standard error.
  const { status } = spawnSync('node tools/setup.js && npm run build', {
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  process.exitCode = status ?? 1;
}
