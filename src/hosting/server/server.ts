// The web server behind `citeloop serve` and a kit's own starter.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { messageOf, Problem } from '../../core/errors.ts';
import { HEADERS } from '../site/headers.ts';
import type { Credentials } from './certificate.ts';
import { refuse, serveFolder } from './files.ts';

export const CERTIFICATE = 'citeloop.crt';

export interface Serving {
  /** A real path. */
  root: string;
  host: string;
  port: number;
  /** For HTTPS. */
  credentials?: Credentials;
  /** Gets each request first, and resolves to whether it has answered. */
  before?(request: IncomingMessage, response: ServerResponse): Promise<boolean>;
}

const CAUSES: Record<string, string> = {
  EADDRINUSE: 'another program is using that port. Stop it, or choose another with --port',
  EACCES: 'that port needs an administrator. Choose one above 1023 with --port',
};

export async function startServer(serving: Serving): Promise<Server> {
  const { root, host, port, credentials, before } = serving;
  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    if (credentials && request.url === `/${CERTIFICATE}`) {
      response.writeHead(200, { 'content-type': 'application/x-x509-ca-cert' });
      response.end(credentials.cert.match(/-+BEGIN CERTIFICATE-+[^-]+-+END CERTIFICATE-+/)?.[0]);
    } else if (!(await before?.(request, response))) await serveFolder(request, response, root);
  };
  const listener = (request: IncomingMessage, response: ServerResponse): void =>
    void answer(request, response).catch(() => refuse(response, 500));

  let server: Server;
  try {
    server = credentials ? createSecureServer(credentials, listener) : createServer(listener);
  } catch (error) {
    throw new Problem(
      'input',
      `The certificate or its key cannot be used (${messageOf(error)}). Both must be PEM files that belong together.`,
    );
  }
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = CAUSES[error.code ?? ''] ?? messageOf(error);
    throw new Problem('input', `Cannot serve on port ${port}: ${cause}.`);
  });
  return server;
}
