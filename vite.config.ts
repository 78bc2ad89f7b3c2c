import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { localModels } from './tools/local-models.ts';
import { pdfAssets } from './tools/pdf-assets.ts';

/** Cross-origin isolation lets WebAssembly use threads. The site also works without it. */
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

// `vite build` makes the site in dist/, and `vite build --ssr` the command in build/.
export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? {
        publicDir: false,
        // Each of these is hundreds of small files, which would slow every command's start.
        ssr: { noExternal: [/^(?:zod|d3-.*|internmap)$/] },
        build: {
          outDir: 'build',
          target: 'node20',
          rolldownOptions: {
            input: { citeloop: 'src/cli/main.ts' },
            output: { chunkFileNames: '[name]-[hash].js' },
          },
        },
      }
    : {
        base: './',
        plugins: [svelte({ configFile: false }), localModels(), pdfAssets()],
        worker: {
          format: 'es',
          // Otherwise lazy chunks import the worker's entry, and Safari runs it a second time.
          rolldownOptions: {
            output: {
              codeSplitting: {
                groups: [
                  { name: 'shared', tags: ['$initial'], test: /[\\/](?:src|node_modules)[\\/]/ },
                ],
              },
            },
          },
        },
        // The runtimes are large, and load only in workers.
        build: { target: 'es2022', chunkSizeWarningLimit: 8000 },
        optimizeDeps: { entries: ['index.html', 'workers/*.ts'] },
        server: { headers },
        preview: { headers },
      },
);
