// Stand-ins for the built site's workers.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './files.ts';

/** Sends a worker's script with some code before it. */
export function prefixed(request, response, worker: string, code: string) {
  if (!new RegExp(`^/assets/${worker}-.*\\.js$`).test(request.url)) return false;
  return response
    .setHeader('content-type', 'text/javascript')
    .end(code + readFileSync(path.join(ROOT, 'dist', request.url)));
}

/** A worker that answers every call of these names with the value, or not at all for `undefined`. */
export const scriptedWorker = (answers: string) =>
  `addEventListener('message', (event) => { event.stopImmediatePropagation(); const { id, path } = event.data;
    const value = path && (${answers})[path[0]](); if (value !== undefined) postMessage({ id, type: 'RAW', value }); });`;

export const VERIFIES = scriptedWorker('{ load: () => null }');
