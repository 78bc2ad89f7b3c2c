// An earlier release's package, to measure beside this one.

import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Verifier } from '../../src/core/ports.ts';
import type * as Core from '../../src/index.ts';
import type * as ForNode from '../../src/node.ts';
import type { Flag } from '../../src/terminal/arguments.ts';

export const BEFORE_FLAG: Flag = {
  value: 'DIR',
  help: 'A built checkout of an earlier release, to compare with',
};

export interface Release {
  repair: typeof Core.repair;
  verifier: Verifier;
}

function built(folder: string, name: string): Promise<unknown> {
  return import(pathToFileURL(path.resolve(folder, 'build', name)).href);
}

export function earlierCore(folder: string): Promise<typeof Core> {
  return built(folder, 'index.js') as Promise<typeof Core>;
}

export async function earlierRelease(folder: string, id: string): Promise<Release> {
  const node = (await built(folder, 'node.js')) as typeof ForNode;
  return { repair: (await earlierCore(folder)).repair, verifier: await node.loadVerifier(id) };
}
