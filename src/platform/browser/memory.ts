// Model files that the browser would not store, as in a private window. They last for the visit.
// The page and its workers each have this list and tell one another of changes, so that a file
// outlives the worker that fetched it. Passing a Blob on does not copy its bytes.

type Change = [key: string, file: Blob | null];
type Peer = Pick<Worker, 'postMessage' | 'addEventListener'>;

const files = new Map<string, Blob>();
const peers = new Set<Peer>();

export const inMemory: ReadonlyMap<string, Blob> = files;

function apply(changes: Change[], from?: Peer): void {
  for (const [key, file] of changes) {
    if (file) files.set(key, file);
    else files.delete(key);
  }
  for (const peer of peers) if (peer !== from) peer.postMessage({ inMemory: changes });
}

export function hold(key: string, file: Blob): void {
  apply([[key, file]]);
}

export function letGo(key: string): void {
  if (files.has(key)) apply([[key, null]]);
}

/** Keeps the list in step with a worker's, or a worker's with the page's. Returns how to stop. */
export function shareMemory(peer: Peer): () => void {
  peers.add(peer);
  if (files.size > 0) peer.postMessage({ inMemory: [...files] });
  peer.addEventListener('message', ({ data }: MessageEvent<{ inMemory?: Change[] }>) => {
    if (data.inMemory) apply(data.inMemory, peer);
  });
  return () => peers.delete(peer);
}
