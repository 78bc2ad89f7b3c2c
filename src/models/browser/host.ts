// Asks the site's own host which models it can supply, and has it build one where it offers to.

import { Problem } from '../../core/errors.ts';
import type { OnProgress, Progress } from '../download.ts';
import { Listing } from '../listing.ts';

const PATIENCE_MS = 10_000;

/** Null if the host has none, or does not answer. One that cannot be read is a Problem. */
export async function readListing(folder: string): Promise<Listing | Problem | null> {
  const address = `${folder}index.json`;
  const text = await fetch(address, { cache: 'no-cache', signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => (response.ok ? response.text() : ''))
    .catch(() => '');
  if (/^\s*(?:<|$)/.test(text)) return null;
  try {
    return Listing.parse(JSON.parse(text));
  } catch {
    return new Problem(
      'input',
      `${address} is not a listing of models, and is ignored. Whoever hosts this site should check it, and save it as UTF-8.`,
    );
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
