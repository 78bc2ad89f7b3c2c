// A certificate for this computer's addresses, made once and kept outside any folder that is served.

import { X509Certificate } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { hostname, networkInterfaces } from 'node:os';
import path from 'node:path';
import { cacheFolder, onFile } from '../../platform/node/files.ts';

export interface Credentials {
  cert: string;
  key: string;
}

const DAY_MS = 86_400_000;
/** Apple's systems refuse a certificate that lasts much longer. */
const DAYS = 800;

export function roomAddresses(): string[] {
  return Object.values(networkInterfaces()).flatMap((list = []) =>
    list.filter(({ family, internal }) => family === 'IPv4' && !internal).map((a) => a.address),
  );
}

async function stillFit(file: string, addresses: string[]): Promise<Credentials | null> {
  try {
    const kept = JSON.parse(await readFile(file, 'utf8')) as Credentials;
    const certificate = new X509Certificate(kept.cert);
    const lasts = Date.parse(certificate.validTo) > Date.now() + DAY_MS;
    return lasts && addresses.every((address) => certificate.checkIP(address)) ? kept : null;
  } catch {
    return null;
  }
}

/** It can sign no other, so trusting it trusts this computer for these addresses and no more. */
export async function ownCertificate(): Promise<Credentials> {
  const file = path.join(cacheFolder(), 'certificate.json');
  const addresses = ['127.0.0.1', ...roomAddresses()];
  const kept = await stillFit(file, addresses);
  if (kept) return kept;

  const { generate } = await import('selfsigned');
  const names = ['localhost', `${hostname().split('.')[0]}.local`].filter((name) =>
    /^[\w.-]+$/.test(name),
  );
  const { cert, private: key } = await generate(
    [{ name: 'commonName', value: 'Citeloop classroom' }],
    {
      keyType: 'ec',
      algorithm: 'sha256',
      // A room with no internet often has a clock that is wrong.
      notBeforeDate: new Date(Date.now() - 7 * DAY_MS),
      notAfterDate: new Date(Date.now() + DAYS * DAY_MS),
      extensions: [
        { name: 'basicConstraints', cA: false, critical: true },
        { name: 'keyUsage', digitalSignature: true, critical: true },
        { name: 'extKeyUsage', serverAuth: true },
        {
          name: 'subjectAltName',
          altNames: [
            ...names.map((value) => ({ type: 2 as const, value })),
            ...addresses.map((ip) => ({ type: 7 as const, ip })),
          ],
        },
      ],
    },
  );
  await onFile('write', file, async () => {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, JSON.stringify({ cert, key }), { mode: 0o600 });
  });
  return { cert, key };
}
