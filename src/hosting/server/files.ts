// Answers requests with the files of one folder, and nothing outside it.

import { realpath, stat } from 'node:fs/promises';
import { STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http';
import path from 'node:path';
import send from 'send';
import { ASSETS, FOREVER, POLICY } from '../site/headers.ts';

export function refuse(response: ServerResponse, status: number, headers = {}): void {
  if (response.headersSent) return void response.destroy();
  for (const name of ['content-length', 'content-range', 'etag', 'last-modified', 'cache-control'])
    response.removeHeader(name);
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', ...headers });
  response.end(`${STATUS_CODES[status]}\n`);
}

/** As a stream, with ranges and validators. Hidden files are not sent. */
export function sendFile(
  request: IncomingMessage,
  response: ServerResponse,
  folder: string,
  file: string,
): void {
  response.setHeader('cache-control', file.startsWith(ASSETS) ? FOREVER : 'no-cache');
  if (file.endsWith('.html')) response.setHeader('content-security-policy', POLICY);
  send(request, file.split('/').map(encodeURIComponent).join('/'), {
    root: folder,
    dotfiles: 'ignore',
  })
    .on('error', ({ status = 500, headers }: { status?: number; headers?: object }) =>
      refuse(response, status, headers),
    )
    .pipe(response);
}

/** The file's path within `root`, once links are followed. Null if it is not in there. */
async function locate(root: string, url: string): Promise<string | null> {
  try {
    const asked = decodeURIComponent(url.split('?')[0]!).replace(/\/$/, '/index.html');
    if (asked.split(/[\\/]/).includes('..')) return null;
    const real = await realpath(path.join(root, asked));
    const inside = real.startsWith(path.join(root, path.sep)) && (await stat(real)).isFile();
    return inside ? path.relative(root, real).split(path.sep).join('/') : null;
  } catch {
    return null;
  }
}

/** `root` is a real path. A missing file is a 404, and never the page in its place. */
export async function serveFolder(
  request: IncomingMessage,
  response: ServerResponse,
  root: string,
): Promise<void> {
  if (request.method !== 'GET' && request.method !== 'HEAD')
    return refuse(response, 405, { allow: 'GET, HEAD' });
  const file = await locate(root, request.url ?? '');
  if (file) sendFile(request, response, root, file);
  else refuse(response, 404);
}
