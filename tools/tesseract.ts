// Builds Tesseract.js into the package. As a dependency it would run a script as it is installed.
// What it needs in Node runs none, and so is among this package's own dependencies.

import { cpSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';
import { packageFolder } from '../src/platform/node/readers.ts';

const NAME = 'tesseract.js';

export function tesseract(): Plugin {
  return {
    name: 'tesseract',
    enforce: 'pre',
    config: () => ({ ssr: { noExternal: [NAME] } }),
    // It starts its worker from a file beside its own, so it is copied and not bundled.
    resolveId: (id) => (id === NAME ? { id: './tesseract/src/index.js', external: true } : null),
    writeBundle({ dir }) {
      const to = path.join(dir!, 'tesseract');
      for (const name of ['src', 'LICENSE.md'])
        cpSync(path.join(packageFolder(NAME), name), path.join(to, name), { recursive: true });
      writeFileSync(path.join(to, 'package.json'), '{ "type": "commonjs" }\n');
    },
  };
}
