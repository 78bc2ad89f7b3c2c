// The page's side of the service worker: docs/using/hosting.md says what that does.

/** `running` is the address of the page's own script, which tells its release. */
export type Request = { keep: true } | { running: string };

const RELOADED = 'citeloop.reloaded';
/** The page is blank meanwhile. */
const ISOLATION_WAIT_MS = 800;
/** The copy for offline use waits, so that the first screen has the connection to itself. */
const KEEP_AFTER_MS = 3000;

function workers(): ServiceWorkerContainer | undefined {
  try {
    return import.meta.env.PROD ? navigator.serviceWorker : undefined;
  } catch {
    // Browsers that block site data throw.
    return undefined;
  }
}

/** Has the site's files stored, and its runtimes too once there is a model to run. */
export function keepOffline(): void {
  void workers()?.ready.then(({ active }) => active?.postMessage({ keep: true } satisfies Request));
}

/** A new worker cannot take over while the old one is busy, as it is while the page loads. */
async function whenLoaded(registration: ServiceWorkerRegistration): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, KEEP_AFTER_MS));
  const running = document.querySelector<HTMLScriptElement>('script[type=module]')!.src;
  if (registration.waiting) registration.waiting.postMessage({ running } satisfies Request);
  else keepOffline();
}

/** Once a tab, in case the browser does not take the worker's headers. */
function mayReload(): boolean {
  try {
    if (crossOriginIsolated || window !== top || sessionStorage.getItem(RELOADED)) return false;
    sessionStorage.setItem(RELOADED, 'yes');
    return true;
  } catch {
    return false;
  }
}

/**
 * Resolves when the page may be shown. On a first visit to a host that sends no isolation headers, the
 * page is reloaded through the worker instead, before anyone can have typed into it.
 */
export async function register(): Promise<void> {
  const container = workers();
  if (!container) return;
  const registered = container.register('sw.js');
  registered.then(whenLoaded).catch(() => undefined);
  if (container.controller || !mayReload()) return;
  const controlled = await new Promise<boolean>((resolve) => {
    container.addEventListener('controllerchange', () => resolve(true));
    registered.catch(() => resolve(false));
    setTimeout(resolve, ISOLATION_WAIT_MS, false);
  });
  if (controlled) await new Promise(() => location.reload());
}
