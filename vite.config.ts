import { createRequire } from 'node:module';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type UserConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { ISOLATION } from './src/hosting/site/headers.ts';
import { inlineRuntimes } from './tools/inline-runtimes.ts';
import { localModels } from './tools/local-models.ts';
import { nativeRuntime } from './tools/native-runtime.ts';
import { readerAssets } from './tools/reader-assets.ts';
import { assetName, staticSite } from './tools/static-site.ts';
import { tesseract } from './tools/tesseract.ts';

const ENTITIES = 'decode-named-character-reference';
/** In a browser this library would ask the document, and a worker has none. */
const FOR_WORKERS = { alias: { [ENTITIES]: createRequire(import.meta.url).resolve(ENTITIES) } };

const site = (): UserConfig => ({
  base: './',
  plugins: [svelte({ configFile: false }), localModels(), readerAssets(), staticSite()],
  resolve: FOR_WORKERS,
  worker: {
    format: 'es',
    rolldownOptions: {
      output: {
        assetFileNames: assetName,
        // Otherwise lazy chunks import the worker's entry, and Safari runs it a second time.
        codeSplitting: {
          groups: [{ name: 'shared', tags: ['$initial'], test: /[\\/](?:src|node_modules)[\\/]/ }],
        },
      },
    },
  },
  build: {
    target: 'es2022',
    // The runtimes are large, and load only in workers.
    chunkSizeWarningLimit: 8000,
    rolldownOptions: { output: { assetFileNames: assetName } },
  },
  optimizeDeps: { entries: ['index.html', 'workers/*.ts'] },
  server: { headers: ISOLATION },
  preview: { headers: ISOLATION },
});

const command = (): UserConfig => ({
  publicDir: false,
  plugins: [nativeRuntime(), tesseract()],
  // What is not a dependency is built in. So are these, whose hundreds of small files would slow every command's start.
  ssr: {
    noExternal: true,
    external: Object.keys(manifest.dependencies).filter((name) => !/^(?:zod|d3-.*)$/.test(name)),
  },
  build: {
    outDir: 'build',
    target: 'node20',
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: {
        citeloop: 'src/cli/main.ts',
        index: 'src/index.ts',
        node: 'src/node.ts',
        lab: 'src/lab.ts',
      },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});

const starter = (): UserConfig => ({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    outDir: 'build',
    emptyOutDir: false,
    target: 'node20',
    rolldownOptions: {
      input: 'src/cli/starter.ts',
      output: { entryFileNames: 'serve.mjs', codeSplitting: false },
    },
  },
});

const browser = (): UserConfig => ({
  publicDir: false,
  plugins: [inlineRuntimes()],
  resolve: FOR_WORKERS,
  define: { 'process.env.NODE_ENV': '"production"' },
  worker: {
    format: 'es',
    plugins: () => [inlineRuntimes()],
    rolldownOptions: { output: { codeSplitting: false } },
  },
  build: {
    outDir: 'build/browser',
    target: 'es2022',
    reportCompressedSize: false,
    license: { fileName: 'LICENSES.md' },
    lib: { entry: 'src/browser.ts', formats: ['es'], fileName: 'browser' },
  },
});

// `vite build` makes the site in dist/. With `--ssr` it makes the command and the library in build/,
// with `--ssr --mode starter` the one file that serves a kit, and with `--mode browser`, `citeloop/browser`.
export default defineConfig(({ isSsrBuild, mode }) =>
  (mode === 'starter' ? starter : mode === 'browser' ? browser : isSsrBuild ? command : site)(),
);
