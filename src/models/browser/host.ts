// Asks the site's own host which models it can supply, and has it build one where it offers to.

import { Problem } from '../../errors.ts';
import type { Progress, OnProgress } from '../download.ts';
import { EMPTY_LISTING, type Listing } from '../listing.ts';

/** A host without a listing supplies nothing, and models come from Hugging Face. */
export async function readListing(folder: string): Promise<Listing> {
  try {
    const listing = (await (await fetch(`${folder}index.json`)).json()) as Partial<Listing>;
    return { ...EMPTY_LISTING, ...listing };
  } catch {
    return EMPTY_LISTING;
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
