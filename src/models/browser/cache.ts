// The browser's caches, with memory behind them for whatever they refuse. Plain HTTP pages have no
// caches, and private windows and full disks refuse large files.

import { hold, inMemory, letGo } from '../../platform/browser/memory.ts';

/** Taken now, since `lendMemory` replaces the global one. */
const storage = globalThis.caches as CacheStorage | undefined;

/** Releases that fetched published verifiers stored their files without this header. */
const MARK = { name: 'x-citeloop-store', value: '2' };

function marked(file: Blob): Response {
  return new Response(file, { headers: { [MARK.name]: MARK.value } });
}

export function isMarked({ headers }: Response): boolean {
  return headers.has(MARK.name);
}

async function open(name: string): Promise<Cache | undefined> {
  return storage?.open(name).catch(() => undefined);
}

export async function find(cache: string, key: string): Promise<Response | undefined> {
  const file = inMemory.get(key);
  return file ? marked(file) : (await open(cache))?.match(key);
}

/** With those of every file in memory, whichever cache it was meant for. */
export async function keysIn(cache: string): Promise<string[]> {
  const requests = (await (await open(cache))?.keys()) ?? [];
  return [...requests.map(({ url }) => url), ...inMemory.keys()];
}

/** Resolves to false if the file could only be held in memory. */
export async function put(cache: string, key: string, file: Blob): Promise<boolean> {
  const stored = await (await open(cache))?.put(key, marked(file)).then(
    () => true,
    () => false,
  );
  if (stored) letGo(key);
  else hold(key, file);
  return stored ?? false;
}

export async function remove(cache: string, key: string): Promise<void> {
  letGo(key);
  await (await open(cache))?.delete(key);
}

/** For a library that looks in the caches itself: in this worker, they now show what is in memory too. */
export function lendMemory(): void {
  if (inMemory.size === 0) return;
  const view = (cache: string): Partial<Cache> => ({
    match: (request) => find(cache, new Request(request).url),
    keys: async () => (await keysIn(cache)).map((key) => new Request(key)),
  });
  const value = { open: (cache: string) => Promise.resolve(view(cache)) };
  Object.defineProperty(globalThis, 'caches', { value, configurable: true });
}
