// Keeps the frozen model's states on disk, where Python reads them. A second fit then takes minutes.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Encode } from '../../src/models/onnx/backbone.ts';
import { writeWhole } from '../../src/platform/node/files.ts';

/** Returns the file's name. It holds floats: the logits, the opening, the first text, and each word. */
export async function keepStates(
  folder: string,
  encode: Encode,
  first: string,
  second: string,
): Promise<string | undefined> {
  const name = `${createHash('sha1').update(`${first}\0${second}`).digest('hex')}.f32`;
  if (existsSync(path.join(folder, name))) return name;
  const found = await encode(first, second);
  if (!found) return undefined;
  const parts = [found.logits, found.opening, found.first, ...found.words];
  await writeWhole(
    path.join(folder, name),
    parts.map(
      ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength),
    ),
  );
  return name;
}
