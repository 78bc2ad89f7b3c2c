// What attribution needs in Node: a model's folder on disk, and the native runtime.

import { open, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Runtime } from '../../attribution/engine/runner.ts';
import type { Folder } from '../../attribution/weights/folder.ts';
import type { Attributor } from '../../core/ports.ts';
import { onFile, readPart } from '../../platform/node/files.ts';
import { THREADS } from './runtime.ts';

export function diskFolder(directory: string): Folder {
  return {
    name: directory,
    async open(name) {
      const file = path.join(directory, name);
      const found = await stat(file).catch(() => undefined);
      if (!found?.isFile()) return undefined;
      const { size } = found;
      const within = (offset: number, length: number): number =>
        Math.max(0, Math.min(length, size - offset));
      return {
        size,
        read: (offset, length) =>
          onFile('read', file, async () => {
            const handle = await open(file);
            return readPart(handle, offset, within(offset, length)).finally(() => handle.close());
          }),
      };
    },
  };
}

export async function nativeRuntime(): Promise<Runtime> {
  const ort = await import('onnxruntime-node');
  return {
    name: 'ONNX Runtime (cpu)',
    ort: ort as unknown as Runtime['ort'],
    options: {
      intraOpNumThreads: THREADS,
      // Each graph has threads of its own, which would otherwise spin while another graph works.
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    },
  };
}

export async function loadAttributor(
  directory: string,
  id: string,
  standIn: boolean,
): Promise<Attributor> {
  const { openAttributor } = await import('../../attribution/attributor.ts');
  return openAttributor({ id, standIn, folder: diskFolder(directory) }, await nativeRuntime());
}
