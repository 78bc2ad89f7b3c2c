#!/usr/bin/env node
// The `citeloop` command: picks a subcommand and hands it its arguments.

import manifest from '../../package.json' with { type: 'json' };
import { Problem } from '../core/errors.ts';
import { helpFor, helpOrRun, type Command } from '../terminal/arguments.ts';
import { print, runCommand } from '../terminal/output.ts';
import { askCommand } from './ask/index.ts';
import { attributeCommand } from './attribute.ts';
import { checkCommand } from './check/index.ts';
import { indexCommand } from './index.ts';
import { kitCommand } from './kit.ts';
import { labelCommand } from './label.ts';
import { reportCommand } from './report.ts';
import { experimentCommand } from './run/index.ts';
import { scoreCommand } from './score.ts';
import { searchCommand } from './search.ts';
import { serveCommand } from './serve.ts';
import { showCommand } from './show.ts';

const COMMANDS = new Map<string, Command>([
  ['ask', askCommand],
  ['check', checkCommand],
  ['attribute', attributeCommand],
  ['index', indexCommand],
  ['search', searchCommand],
  ['show', showCommand],
  ['run', experimentCommand],
  ['report', reportCommand],
  ['score', scoreCommand],
  ['label', labelCommand],
  ['kit', kitCommand],
  ['serve', serveCommand],
]);

const HELP = `${manifest.description}

Usage: citeloop COMMAND [options]

Commands:
${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(10)} ${summary}`).join('\n')}

Examples:
${[...COMMANDS.values()].map(({ examples }) => `  citeloop ${examples[0]}`).join('\n')}

"citeloop COMMAND --help" lists a command's options.`;

await runCommand(async () => {
  const [name, ...argv] = process.argv.slice(2);
  if (name === '--version') return print(manifest.version);
  if (name === '--help' || name === '-h' || name === 'help') {
    const about = COMMANDS.get(argv[0] ?? '');
    return print(about ? helpFor(about) : HELP);
  }
  const command = COMMANDS.get(name ?? '');
  if (!name || !command) {
    throw new Problem(
      'input',
      `${name ? `"${name}" is not a command` : 'Name a command'}.\n\n${HELP}`,
    );
  }
  await helpOrRun(command, argv, 'citeloop', name);
});
