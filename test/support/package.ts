// The package as someone else's project has it: what npm would pack, beside its declared dependencies alone.

import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json';
import { ROOT } from './files.ts';

/** Returns the path of its command. */
export function install(project: string, folders = manifest.files) {
  const home = path.join(project, 'node_modules/citeloop');
  for (const file of ['package.json', ...folders.filter((name) => !name.includes('*'))])
    cpSync(path.join(ROOT, file), path.join(home, file), { recursive: true });
  for (const name of Object.keys(manifest.dependencies)) {
    const link = path.join(project, 'node_modules', name);
    mkdirSync(path.dirname(link), { recursive: true });
    symlinkSync(path.join(ROOT, 'node_modules', name), link, 'junction');
  }
  return path.join(home, manifest.bin.citeloop);
}
