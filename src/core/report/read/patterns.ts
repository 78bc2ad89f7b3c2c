// The ways in which a text names a source: by address, by file, and by author and year.

import { READABLE } from '../../documents/types.ts';

export const ADDRESS = String.raw`(?:https?://|www\.|doi: ?10\.)(?:[^\s<>()[\]|]|\([^\s<>()]*\))+(?<![.,;:!?"'”’*_])`;
export const EXTENSION = `\\.(?:${READABLE.replaceAll('.', '').replaceAll(', ', '|')}|doc|xls|ppt)(?![\\p{L}\\p{N}])`;
export const FILE_NAME = `(?<![\\p{L}\\p{N}_./-])[\\p{L}\\p{N}_./-]{1,200}${EXTENSION}`;
export const YEAR = String.raw`(?:1[5-9]|20)\d\d[a-h]?|n\.d\.`;
export const YEARS = /(?<!\d[,.]?)(?:1[5-9]|20)\d\d(?![,.]?\d)/g;

const WORD = String.raw`\p{Lu}[\p{L}\p{M}'’.-]{0,40}`;
/** "Smith", "van der Berg", "Lee & Kim", "Smith et al." or "World Health Organization". */
export const AUTHORS = `(?:(?:van|von|de|der|den|da|di|la) ){0,2}${WORD}(?:,? (?:(?:and|&|of|for|van|von|de|der) ){0,2}${WORD}){0,6}(?:,? et al\\.?)?`;
/** The start of an entry in a bibliography: "Smith, A., & Lee, K. (2020)". */
export const BY_SURNAME = new RegExp(
  String.raw`^\p{Lu}[\p{L}'’-]+, \p{Lu}\.[^()]{0,150}\((?:${YEAR})\)`,
  'u',
);

/** The pages in ", p. 4" or "pp. 3–5". */
export function pagesIn(text: string): number[] {
  const [, from, to = from] =
    /(?<!\p{L})(?:pp?\.? ?|pgs?\.? ?|(?:page|slide)s?[ =])(\d{1,5})(?: ?[–—-] ?(\d{1,5}))?/iu.exec(
      text,
    ) ?? [];
  const length = from ? Math.min(20, Math.max(1, Number(to) - Number(from) + 1)) : 0;
  return Array.from({ length }, (_, i) => Number(from) + i);
}

/** Equal for two spellings of one address: with or without "www", a fragment or a tracking code. */
export function plainAddress(address: string): string {
  const whole = address.replace(/^doi: ?/i, 'https://doi.org/').replace(/^www\./i, 'https://$&');
  const url = URL.canParse(whole, 'file:///') ? new URL(whole, 'file:///') : undefined;
  if (!url) return address;
  const query = [...url.searchParams].filter(
    ([name]) => !/^utm_|^(?:ref|fbclid|gclid)$/.test(name),
  );
  const path = new URLSearchParams(`path=${url.pathname.replace(/[+&]/g, encodeURIComponent)}`).get(
    'path',
  )!;
  const place = url.host.replace(/^(?:www|m|dx)\./, '') + path.replace(/\/(?:index\.html?)?$/, '');
  return (query.length > 0 ? `${place}?${new URLSearchParams(query)}` : place).toLowerCase();
}
