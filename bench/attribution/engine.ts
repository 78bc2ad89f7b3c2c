// The attribution engine on its own, below the prompt and the scores.

import { Passes } from '../../src/attribution/engine/passes.ts';
import { Runner } from '../../src/attribution/engine/runner.ts';
import { openCheckpoint } from '../../src/attribution/weights/checkpoint.ts';
import { diskFolder, nativeRuntime } from '../../src/models/node/weights.ts';

export async function openPasses(directory: string): Promise<Passes> {
  return new Passes(await openCheckpoint(diskFolder(directory)), new Runner(await nativeRuntime()));
}
