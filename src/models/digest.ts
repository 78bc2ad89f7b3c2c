// Checksums of files that arrive in pieces, which the platform's own digest cannot take.

import { md5 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

export function hasher(kind: 'sha256' | 'md5'): { add(bytes: Uint8Array): void; hex(): string } {
  const hash = { sha256, md5 }[kind].create();
  return { add: (bytes) => void hash.update(bytes), hex: () => bytesToHex(hash.digest()) };
}
