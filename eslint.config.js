import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Each folder of the core, and the folders that it may import from. */
const LAYERS = {
  text: [],
  retrieval: ['text'],
  verify: ['text'],
  documents: ['text'],
  strategies: ['text', 'retrieval', 'verify'],
  library: ['text', 'retrieval', 'documents', 'strategies'],
  lab: ['text', 'retrieval', 'verify', 'documents', 'strategies'],
};
const FOLDERS = [
  ...Object.keys(LAYERS),
  'attribution',
  'cli',
  'corpus',
  'kit',
  'models',
  'server',
  'site',
  'storage',
  'ui',
  'workers',
];

/** @type {(folders: string[]) => object} */
const notFrom = (folders) => ({
  group: folders.map((folder) => `**/${folder}/**`),
  message: 'Imports run one way: see docs/architecture.md.',
});
const NO_PLATFORM = {
  group: ['node:*', 'svelte*', '@mlc-ai/*', '@huggingface/*', 'onnx*'],
  message: 'The core knows only the ports.',
};

export default defineConfig(
  { ignores: ['dist', 'build', 'public', 'bench/out', '.venv'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  {
    files: ['{src,workers,tools,bench}/**/*.{ts,svelte}'],
    languageOptions: { parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  Object.entries(LAYERS).map(([layer, below]) => ({
    files: [`src/${layer}/**`],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            NO_PLATFORM,
            notFrom(FOLDERS.filter((folder) => folder !== layer && !below.includes(folder))),
          ],
        },
      ],
    },
  })),
  {
    files: ['src/{attribution,models,storage,corpus,kit,server,site}/**'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [notFrom(['cli', 'ui', 'workers'])] }],
    },
  },
);
