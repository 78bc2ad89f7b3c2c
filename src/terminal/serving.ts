// What `citeloop serve` and a kit's starter share: their flags, and starting the server from them.

import { X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { Problem } from '../core/errors.ts';
import { ownCertificate, roomAddresses, type Credentials } from '../hosting/server/certificate.ts';
import { CERTIFICATE, startServer, type Serving } from '../hosting/server/server.ts';
import { onFile } from '../platform/node/files.ts';
import type { Arguments, Flag } from './arguments.ts';
import { note, print, printJson } from './output.ts';

/** A browser keeps its models by address, so the usual port should not change. */
const PORT = 8321;
const LOOPBACK = '127.0.0.1';

export const SERVING_FLAGS = {
  port: { value: 'N', help: `The port, or 0 for any that is free (${PORT})` },
  lan: { help: 'Serve the local network too, over HTTPS' },
  cert: { value: 'FILE', help: 'Serve HTTPS with this certificate, in PEM' },
  key: { value: 'FILE', help: 'Its private key' },
} satisfies Record<string, Flag>;

async function credentialsOf(args: Arguments, root: string): Promise<Credentials | undefined> {
  const [cert, key] = [args.text('cert'), args.text('key')];
  if (!cert !== !key) throw args.misuse('--cert and --key go together');
  if (!cert || !key) return args.has('lan') ? ownCertificate() : undefined;
  const read = (file: string): Promise<string> =>
    onFile('read', file, () => readFile(file, 'utf8'));
  const credentials = { cert: await read(cert), key: await read(key) };
  if ((await realpath(key)).startsWith(path.join(root, path.sep)))
    throw new Problem(
      'input',
      `${key} is in the folder that is served, where anyone could fetch it. Move it out.`,
    );
  return credentials;
}

/** Resolves once it listens, and serves until the process is told to end. */
export async function serve(
  args: Arguments,
  folder: string,
  before?: Serving['before'],
): Promise<void> {
  const port = args.number('port', [0, 65_535]) ?? PORT;
  const root = await onFile('read', folder, () => realpath(folder));
  if (!existsSync(path.join(root, 'index.html')))
    throw new Problem(
      'input',
      `${folder} has no index.html. Name a kit, or a built site such as dist.`,
    );
  const [lan, credentials] = [args.has('lan'), await credentialsOf(args, root)];
  const server = await startServer({
    root,
    port,
    credentials,
    before,
    host: lan ? '0.0.0.0' : LOOPBACK,
  });
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => server.close().closeAllConnections());
  }

  const address = (host: string): string =>
    `${credentials ? 'https' : 'http'}://${host}:${(server.address() as AddressInfo).port}/`;
  const [url, room] = [address(LOOPBACK), lan ? roomAddresses().map(address) : []];
  const fingerprint = credentials && new X509Certificate(credentials.cert).fingerprint256;
  if (lan && room.length === 0)
    note('Warning: this computer is on no network. Join one, and start again.');
  if (args.has('json')) return printJson({ url, room, fingerprint });
  print(`Citeloop is at ${url}`);
  if (room.length > 0) print(`In the room, open ${room.join(' or ')}`);
  if (credentials && !args.has('cert')) {
    print(
      'Browsers will warn that they do not know the certificate. Choose Advanced, and go on;\n' +
        `or trust it for good, by installing ${room[0] ?? url}${CERTIFICATE}\nIts SHA-256 fingerprint is ${fingerprint}`,
    );
  }
  print('Ctrl-C stops it.');
}
