// Fetches one file of the bundled index.

import { messageOf, Problem } from '../../core/errors.ts';

export async function fetchIndexFile(url: string): Promise<Uint8Array> {
  try {
    const response = await fetch(url, { cache: 'no-cache' });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new Problem(
      'download',
      `Could not load the passages from ${url}: ${messageOf(error)}. Check the connection and try again.`,
    );
  }
}
