// For `citeloop/browser`: puts the files that the site serves beside its code into the code itself.
// Bundlers differ in what they do with a package's loose files, and agree on its modules.

import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';

/** The package's verifier runs on the processor, and this build of ONNX Runtime is for a GPU. */
const FOR_GPU = 'asyncify';

export function inlineRuntimes(): Plugin {
  return {
    name: 'inline-runtimes',
    enforce: 'pre',
    load(id) {
      const [, file] = /^(.+\.(?:mjs|wasm))\?url$/.exec(id) ?? [];
      if (!file) return null;
      if (file.includes(FOR_GPU)) return 'export default "";';
      const content = readFileSync(file);
      return file.endsWith('.wasm')
        ? `export default "data:application/gzip;base64,${gzipSync(content).toString('base64')}";`
        : `export default URL.createObjectURL(new Blob([${JSON.stringify(content.toString())}], { type: "text/javascript" }));`;
    },
    // ONNX Runtime names that build as its default, and Vite would take it in.
    transform: (code, id) =>
      id.includes('onnxruntime-web')
        ? code.replace(/new URL\("[\w.-]+\.wasm",\s*import\.meta\.url\)/g, 'new URL("about:blank")')
        : null,
  };
}
