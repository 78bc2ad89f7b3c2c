// A server's address as people type it, and why a browser may not be able to reach it.

import { Problem } from '../../core/errors.ts';
import { isLocal, isLoopback, parseAddress } from '../../core/text/address.ts';

/** What people paste after the base: a route of OpenAI's API, or of Ollama's own. */
const ROUTE = /(?:\/(?:chat\/completions|completions|models|api\/(?:chat|generate|tags)))?\/*$/;

/** The address with a scheme, and without a trailing slash or a pasted route. A bare host gets `/v1`. */
export function endpointBase(typed: string): string {
  const url = parseAddress(typed);
  if (!url || url.username || url.password) {
    throw new Problem(
      'input',
      'The endpoint must be an http or https address without a password, such as http://127.0.0.1:8080/v1.',
    );
  }
  return url.origin + (url.pathname.replace(ROUTE, '') || '/v1');
}

/** What a browser can tell of itself, in a page or a worker. */
export interface Browser {
  location: { origin: string };
  navigator: { userAgent: string; permissions?: Pick<Permissions, 'query'> };
}

/** Chrome has had one permission for both kinds of address, and later one for each. */
async function localAccess(
  { navigator }: Browser,
  base: string,
): Promise<PermissionState | undefined> {
  for (const name of [
    isLoopback(base) ? 'loopback-network' : 'local-network',
    'local-network-access',
  ]) {
    const status = await navigator.permissions
      ?.query({ name: name as PermissionName })
      .catch(() => undefined);
    if (status) return status.state;
  }
  return undefined;
}

/** A browser gives one error for every cause, so the cause is worked out from the two addresses. */
export async function whyUnreachable(base: string, browser: Browser): Promise<string> {
  const { origin } = browser.location;
  const access = isLocal(base) && !isLocal(origin) ? await localAccess(browser, base) : undefined;
  if (access === 'denied' || access === 'prompt') {
    return (
      'The browser has not let this site reach your own computer or network. Allow “Local network access” ' +
      'when it asks, or in the site’s settings beside the address bar.'
    );
  }
  const mixed = origin.startsWith('https:') && base.startsWith('http:') && access !== 'granted';
  const { userAgent } = browser.navigator;
  // Every browser on an iPhone is Safari underneath.
  const safari = userAgent.includes('AppleWebKit') && !userAgent.includes('Chrome/');
  if (mixed && (safari || !isLoopback(base))) {
    return (
      `${safari ? 'Safari' : 'This browser'} does not let an HTTPS page call a plain http address. Put the server behind ` +
      `HTTPS, ${isLoopback(base) ? 'use Chrome or Firefox, ' : ''}or run Citeloop on your own computer.`
    );
  }
  return (
    'Check that a model server is running at that address. If one is, it must allow requests from ' +
    `${origin}: set OLLAMA_ORIGINS for Ollama, or turn on CORS in LM Studio.`
  );
}
