import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { importOrder } from './tools/import-order.js';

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
    // Our state is replaced whole, so a plain Map or Set within a method is never watched.
    rules: { 'svelte/prefer-svelte-reactivity': 'off' },
  },
  {
    files: ['{src,workers,tools,bench}/**/*.{ts,svelte}'],
    languageOptions: { parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': [
        'error',
        { fixStyle: 'inline-type-imports', disallowTypeAnnotations: false },
      ],
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  {
    files: ['{src,workers,tools,bench}/**/*.{js,ts,svelte}'],
    plugins: { citeloop: { rules: { 'import-order': importOrder } } },
    rules: { 'citeloop/import-order': 'error' },
  },
  {
    files: ['src/{core,answer,lab,library}/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: [NO_PLATFORM] }] },
  },
);
