// Copies into the site what the readers fetch for themselves: pdf.js's character maps, fonts and image
// decoders, and Tesseract with its model of English.

import { cpSync } from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';
import { languageFolder, packageFolder } from '../src/platform/node/readers.ts';

export function readerAssets(): Plugin {
  return {
    name: 'reader-assets',
    // Before Vite lists the public folder.
    config() {
      const copy = (from: string, names: string[], to: string): void => {
        for (const name of names)
          cpSync(path.join(from, name), path.join(import.meta.dirname, '../public', to, name), {
            recursive: true,
          });
      };
      copy(packageFolder('pdfjs-dist'), ['cmaps', 'standard_fonts', 'wasm'], 'pdf');
      copy(
        path.join(packageFolder('tesseract.js'), 'dist'),
        ['worker.min.js', 'worker.min.js.LICENSE.txt'],
        'ocr',
      );
      copy(
        packageFolder('tesseract.js-core'),
        ['tesseract-core-simd-lstm.wasm.js', 'LICENSE'],
        'ocr',
      );
      copy(languageFolder(), ['eng.traineddata.gz'], 'ocr');
    },
  };
}
