// Copies what pdf.js fetches for itself into the site: character maps, standard fonts and image decoders.

import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Plugin } from 'vite';

export function pdfAssets(): Plugin {
  return {
    name: 'pdf-assets',
    // Before Vite lists the public folder.
    config() {
      const from = path.dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
      for (const folder of ['cmaps', 'standard_fonts', 'wasm'])
        cpSync(path.join(from, folder), path.join(import.meta.dirname, '../public/pdf', folder), {
          recursive: true,
        });
    },
  };
}
