// Builds transformers.js and ONNX Runtime's native library into the package. As dependencies they would
// run an install script that downloads GPU libraries from a third party, and fails without that host;
// a package cannot turn that off for its users.

import { copyFileSync, linkSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';

const MODULES = path.join(import.meta.dirname, '../node_modules');
const RUNTIME = './onnxruntime/dist/index.js';
const NO_IMAGES = '\0no-images';
const NOTICE = `This folder is onnxruntime-node, Copyright (c) Microsoft Corporation, under the MIT licence:
https://github.com/microsoft/onnxruntime/blob/main/LICENSE
`;

function place(from: string, to: string): void {
  mkdirSync(path.dirname(to), { recursive: true });
  try {
    linkSync(from, to);
  } catch {
    copyFileSync(from, to);
  }
}

export function nativeRuntime(): Plugin {
  return {
    name: 'native-runtime',
    enforce: 'pre',
    config: () => ({
      ssr: { noExternal: ['@huggingface/transformers', 'sharp', 'onnxruntime-node'] },
    }),
    resolveId(id) {
      if (id === 'sharp') return NO_IMAGES;
      return id === 'onnxruntime-node' ? { id: RUNTIME, external: true } : null;
    },
    load: (id) =>
      id === NO_IMAGES
        ? 'export default () => { throw new Error("Citeloop reads no images."); };'
        : null,
    transform(code, id) {
      if (!id.endsWith('transformers.node.mjs')) return null;
      const changed = code.replace('("onnxruntime-node")', `("${RUNTIME}")`);
      return changed === code
        ? this.error('transformers.js loads ONNX Runtime in a new way.')
        : changed;
    },
    writeBundle({ dir }) {
      const [from, to] = [path.join(MODULES, 'onnxruntime-node'), path.join(dir!, 'onnxruntime')];
      for (const file of readdirSync(from, { recursive: true, encoding: 'utf8' })) {
        const wanted = /^(?:bin[\\/]|dist[\\/].*\.js$)/.test(file) && !/cuda|tensorrt/.test(file);
        if (wanted && statSync(path.join(from, file)).isFile())
          place(path.join(from, file), path.join(to, file));
      }
      writeFileSync(path.join(to, 'package.json'), '{ "type": "commonjs" }\n');
      writeFileSync(path.join(to, 'NOTICE'), NOTICE);
      copyFileSync(
        path.join(MODULES, '@huggingface/transformers/LICENSE'),
        path.join(dir!, 'LICENSE.transformers'),
      );
    },
  };
}
