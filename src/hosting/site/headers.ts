// The headers that the site wants. The build, `citeloop serve` and the service worker all take them from here.

/** Cross-origin isolation lets WebAssembly use threads. The site also works without it. */
export const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export const HEADERS = {
  ...ISOLATION,
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/**
 * Code comes from this site alone. Connections cannot be limited, since an endpoint or a mirror may be
 * anywhere; and charts and bars are sized by inline styles.
 */
export const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "connect-src 'self' https: http: blob: data:",
  "object-src 'none'",
  "frame-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Files in here are named by their content. */
export const ASSETS = 'assets/';
export const FOREVER = 'public, max-age=31536000, immutable';
