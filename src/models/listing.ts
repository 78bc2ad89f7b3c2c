// `models/index.json`: the models that the site's own host can supply instead of Hugging Face.

import type { Dtype } from './catalogue.ts';

/** Bytes to download, by model id and precision. */
export type Sizes = Record<string, Partial<Record<Dtype, number>>>;

export interface Listing {
  version: 1;
  /** Served now, at `models/ID/FILE`. */
  ready: Sizes;
  /** Served after `PUT models/ID/DTYPE`, which answers with one line of JSON for each step. */
  buildable: Sizes;
}

export const EMPTY_LISTING: Listing = { version: 1, ready: {}, buildable: {} };
