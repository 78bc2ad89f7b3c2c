// Asks the site's own host which models it can supply, and has it build one where it offers to.

import { Problem } from '../../errors.ts';
import type { Progress, OnProgress } from '../download.ts';
import { EMPTY_LISTING, type Listing } from '../listing.ts';

const PATIENCE_MS = 10_000;

/** Null if the host has none, or does not answer. */
export async function readListing(folder: string): Promise<Listing | null> {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(`${folder}index.json`, { cache: 'no-cache', signal });
    return { ...EMPTY_LISTING, ...((await response.json()) as Partial<Listing>) };
  } catch {
    return null;
  }
}

export async function buildOnHost(
  url: string,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<void> {
  const response = await fetch(url, { method: 'PUT', signal });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let pending = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (pending + piece.value).split('\n');
    pending = lines.pop()!;
    for (const line of lines) {
      const step = JSON.parse(line) as Progress | { error: string };
      if ('error' in step) throw new Problem('download', step.error);
      onProgress(step);
    }
  }
}
