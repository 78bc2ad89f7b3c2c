// `models/index.json`: the models that the site's own host can supply instead of Hugging Face.

import type { Variant } from './catalogue.ts';

/** Bytes to download, by model id and variant. */
export type Sizes = Record<string, Partial<Record<Variant, number>>>;

export interface Listing {
  version: 1;
  /** Served now, at `models/DIRECTORY/FILE`. */
  ready: Sizes;
  /** Served after `PUT models/ID/VARIANT`, which answers with one line of JSON for each step. */
  buildable: Sizes;
}

export const EMPTY_LISTING: Listing = { version: 1, ready: {}, buildable: {} };
