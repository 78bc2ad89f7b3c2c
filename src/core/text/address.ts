// A web address as people type it, and whether it is on this computer or its network.

const LOOPBACK = /^(?:localhost|.+\.localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
/** Private addresses, and names that only a local network knows. */
const NEARBY =
  /^(?:(?:10\.\d+|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+|.+\.(?:local|lan|internal)|[\w-]+)$/;

export function isLoopback(url: string): boolean {
  return LOOPBACK.test(new URL(url).hostname);
}

export function isLocal(url: string): boolean {
  return isLoopback(url) || NEARBY.test(new URL(url).hostname);
}

/** Servers that people run themselves speak plain HTTP, and services on the web do not. */
function withScheme(typed: string): string {
  const plain = `http://${typed}`;
  if (/^[a-z][\w+.-]*:(?!\d)/i.test(typed) || !URL.canParse(plain)) return typed;
  const ownPort = !['', '443'].includes(new URL(plain).port);
  return ownPort || isLocal(plain) ? plain : `https://${typed}`;
}

/** Undefined if the text is no web address. */
export function parseAddress(typed: string): URL | undefined {
  const url = withScheme(typed.trim());
  return /^https?:/i.test(url) && URL.canParse(url) ? new URL(url) : undefined;
}
