import path from 'node:path';
import { Problem } from '../core/errors.ts';
import { defaultModelFolder } from '../models/node/folder.ts';
import type { Arguments, Command } from '../terminal/arguments.ts';
import { MODEL_FLAGS } from '../terminal/choices.ts';
import { bundled } from '../terminal/ports.ts';
import { serve, SERVING_FLAGS } from '../terminal/serving.ts';

export function builtSite(): string {
  const page = bundled('index.html');
  if (page) return path.dirname(page);
  throw new Problem('input', 'The built site is missing. Run "npm run build".');
}

async function run(args: Arguments): Promise<void> {
  const [folder, extra] = args.positionals;
  if (extra) throw args.misuse('Name one folder');
  if (folder && args.has('models'))
    throw args.misuse('A folder is served as it is, without --models');
  if (folder) return serve(args, folder);
  // A room could otherwise make this computer download models.
  if (args.has('lan'))
    throw args.misuse('For a room, name a kit. Make one with: citeloop kit --out DIR');
  const { serveModels } = await import('../hosting/server/models.ts');
  const options = { folder: path.resolve(args.text('models') ?? defaultModelFolder()) };
  await serve(args, builtSite(), (request, response) => serveModels(request, response, options));
}

export const serveCommand: Command = {
  summary: 'Serve the app, or a kit, to this computer or a room',
  usage: 'serve [DIR] [options]',
  notes:
    'DIR is a kit or a built site, and nothing outside it is served. Without DIR it serves the app,\nwhich shares the command line’s models.',
  flags: { ...SERVING_FLAGS, models: MODEL_FLAGS.models },
  examples: ['serve', 'serve my-kit --port 8000', 'serve my-kit --lan'],
  run,
};
