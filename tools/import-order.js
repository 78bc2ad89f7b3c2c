// An ESLint rule that holds every folder to one order. docs/developing/architecture.md gives the reasons.

import path from 'node:path';

/** A folder may import from the rows above its own, and not from others in its row. */
const ORDER = [
  ['src/core'],
  ['src/core/text'],
  ['src/core/documents'],
  ['src/core/retrieval', 'src/core/verify'],
  ['src/core/report'],
  ['src/answer/toolkit'],
  ['src/answer/strategies'],
  ['src/answer'],
  ['src/lab'],
  ['src/library'],
  ['src/platform/node', 'src/platform/browser'],
  ['src/tensor'],
  ['src/attribution'],
  ['src/models'],
  ['src/hosting'],
  ['src/terminal', 'workers'],
  ['tools'],
  ['src/ui/session'],
  ['src/ui/shared'],
  ['src/ui/answer'],
  ['check', 'credits', 'lab', 'library', 'models', 'recorded', 'table'].map(
    (place) => `src/ui/${place}`,
  ),
  ['src/ui/ask', 'src/ui/lessons'],
  ['src/index.ts', 'src/node.ts', 'src/lab.ts', 'src/browser.ts'],
  ['src/cli', 'src/ui', 'bench'],
];
const ROOT = path.join(import.meta.dirname, '..');

/** @type {(file: string) => string | undefined} */
function folderOf(file) {
  const place = `${path.relative(ROOT, file).replaceAll(path.sep, '/')}/`;
  const around = ORDER.flat().filter((folder) => place.startsWith(`${folder}/`));
  return around.sort((a, b) => b.length - a.length)[0];
}

/** @type {(folder: string) => number} */
const rowOf = (folder) => ORDER.findIndex((row) => row.includes(folder));

/** @type {import('eslint').Rule.RuleModule} */
export const importOrder = {
  create(context) {
    const own = folderOf(context.filename);
    const check = ({ source: node }) => {
      if (!/^\..*(?<!\.json)$/.test(node?.value ?? '')) return;
      const other = folderOf(path.resolve(context.filename, '..', node.value));
      if (own && other && (own === other || rowOf(other) < rowOf(own))) return;
      const message = `${own ?? 'A new folder'} may not import from ${other ?? 'a new folder'}. Move the code, or change the order in tools/import-order.js.`;
      context.report({ node, message });
    };
    return {
      'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check,
    };
  },
};
