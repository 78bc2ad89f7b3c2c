// Fetches one of the site's own data files.

import { messageOf, Problem } from '../../core/errors.ts';

/** Unpacks it if it is gzipped, since some hosts do that on the way and some do not. */
export async function fetchSiteFile(url: string, what: string): Promise<Blob> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const blob = await response.blob();
    const head = new Uint8Array(await blob.slice(0, 32).arrayBuffer());
    if (/^\s*<(?:!doctype|html)/i.test(new TextDecoder().decode(head)))
      throw new Error('the server sent a web page in its place');
    if (head[0] !== 0x1f || head[1] !== 0x8b) return blob;
    return await new Response(blob.stream().pipeThrough(new DecompressionStream('gzip'))).blob();
  } catch (error) {
    throw new Problem(
      'download',
      `Could not load ${what}: ${messageOf(error)}. Check the connection and try again.`,
    );
  }
}
