// The service worker: keeps a copy of the site for use offline, and adds the isolation headers.
// It never touches models, and a new one waits until no tab of the old release is open.

import { ASSETS, ISOLATION } from '../src/hosting/site/headers.ts';
import type { Request as Message } from '../src/hosting/site/register.ts';

/** Filled in by the build. `runtimes` are large, and of no use without a model. `onDemand` are kept once used. */
declare const RELEASE: {
  id: string;
  entry: string;
  files: string[];
  runtimes: string[];
  onDemand: string[];
};

// The page's types are in force here, so the few parts of a service worker that are used are named.
interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface Events {
  install: Lasting;
  activate: Lasting;
  message: Lasting & { data: Message };
  fetch: Lasting & { request: Request; respondWith(response: Promise<Response>): void };
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener<K extends keyof Events>(type: K, listener: (event: Events[K]) => void): void;
};

const { scope } = self.registration;
/** Sites under other paths of this host have copies of their own. */
const PREFIX = `citeloop-site ${scope} `;
const CACHE = PREFIX + RELEASE.id;
const PAGE = '';
const LISTING = 'models/index.json';
const KNOWN = new Set([...RELEASE.files, ...RELEASE.runtimes, ...RELEASE.onDemand]);
/** How long the network may keep a stored file waiting. */
const PATIENCE_MS = 3000;
const AT_ONCE = 4;

/** Many hosts answer for a missing file with the page, and a captive portal with its own. */
function isGenuine(file: string, { ok, headers }: Response): boolean {
  return ok && (file === PAGE || !headers.get('content-type')?.includes('text/html'));
}

async function save(file: string): Promise<void> {
  const cache = await caches.open(CACHE);
  if (await cache.match(scope + file)) return;
  const unchanging = file.startsWith(ASSETS);
  const response =
    (unchanging && (await caches.match(scope + file))) ||
    (await fetch(scope + file, { cache: unchanging ? 'default' : 'no-cache' }));
  const ours = file !== PAGE || (await response.clone().text()).includes(RELEASE.entry);
  if (!isGenuine(file, response) || !ours) throw new Error(`${file} is not of this release.`);
  await cache.put(scope + file, response);
}

async function hasModels(): Promise<boolean> {
  const names = (await caches.keys()).filter((name) => /^(?:citeloop-models|webllm)/.test(name));
  const held = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return held.flat().length > 0;
}

async function saveAll(): Promise<void> {
  const queue = [...((await hasModels()) ? RELEASE.runtimes : []), ...RELEASE.files];
  const failures: unknown[] = [];
  const work = async (): Promise<void> => {
    for (let file; (file = queue.shift()) !== undefined;)
      await save(file).catch((error: unknown) => failures.push(error));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (failures.length > 0) throw failures[0];
}

/** Assets come from the copy. The rest come from the network if it answers, so that they are fresh. */
async function answer(file: string, event: Events['fetch']): Promise<Response> {
  const cache = await caches.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(scope + file, { ignoreVary: true });
  if (kept && file.startsWith(ASSETS)) return kept;
  const fetched = fetch(event.request).then((response) => {
    if (!isGenuine(file, response))
      return response.type === 'opaqueredirect' ? response : (kept ?? response);
    // The rest of the copy must stay of one release.
    if (cache && (file === LISTING || file.startsWith(ASSETS) || RELEASE.onDemand.includes(file)))
      event.waitUntil(cache.put(scope + file, response.clone()).catch(() => undefined));
    return response;
  });
  if (!kept) return fetched;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetched.catch(() => kept), late]);
}

function isolated(response: Response): Response {
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(ISOLATION)) headers.set(name, value);
  return new Response(response.body, { status: response.status, headers });
}

async function takeOver(running: string): Promise<void> {
  const tabs = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => url.startsWith(scope)).length <= 1;
  if (alone && running === scope + RELEASE.entry) await self.skipWaiting();
}

// The first worker starts at once. A later one is installed only when it can replace the copy whole.
self.addEventListener('install', (event) => {
  if (self.registration.active) event.waitUntil(saveAll());
});

self.addEventListener('activate', (event) => {
  const tidy = async (): Promise<void> => {
    for (const name of await caches.keys())
      if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  };
  event.waitUntil(self.clients.claim().then(tidy));
});

let saving: Promise<unknown> = Promise.resolve();

self.addEventListener('message', (event) => {
  const { data } = event;
  if ('running' in data) event.waitUntil(takeOver(data.running));
  else event.waitUntil((saving = saving.then(saveAll).catch(() => undefined)));
});

self.addEventListener('fetch', (event) => {
  const { url, method } = event.request;
  if (method !== 'GET' || !url.startsWith(scope)) return;
  const file = url
    .slice(scope.length)
    .replace(/[?#].*/, '')
    .replace(/^index\.html$/, PAGE);
  if (KNOWN.has(file)) event.respondWith(answer(file, event).then(isolated));
  // A newer page's workers need the headers too.
  else if (file.startsWith(ASSETS)) event.respondWith(fetch(event.request).then(isolated));
});
