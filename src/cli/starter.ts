// A kit's own `serve.mjs`: one file that needs nothing but Node, and serves the folder that it is in.

import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { count } from '../core/text/units.ts';
import { verifyKit } from '../hosting/kit/verify.ts';
import { helpOrRun, type Command } from '../terminal/arguments.ts';
import { print, runCommand } from '../terminal/output.ts';
import { serve, SERVING_FLAGS } from '../terminal/serving.ts';

const KIT = path.dirname(fileURLToPath(import.meta.url));

const command: Command = {
  summary: 'Serve this kit',
  usage: '[options]',
  flags: { ...SERVING_FLAGS, verify: { help: 'Check every file, and serve nothing' } },
  examples: ['--lan', '--verify'],
  async run(args) {
    if (args.has('verify')) print(`All ${count((await verifyKit(KIT)).files, 'file')} are whole.`);
    else await serve(args, KIT);
  },
};

await runCommand(() => helpOrRun(command, process.argv.slice(2), 'node serve.mjs'));
