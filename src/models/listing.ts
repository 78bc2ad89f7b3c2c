// `models/index.json`: where the site's models come from. docs/formats.md describes it.

import type { Variant } from './catalogue.ts';
import type { Mirrors } from './files.ts';

/** Bytes to download, by model id and variant. */
export type Sizes = Record<string, Partial<Record<Variant, number>>>;

export interface Listing extends Mirrors {
  version: 1;
  /** Served now, at `models/DIRECTORY/FILE`. */
  ready: Sizes;
  /** Served after `PUT models/ID/VARIANT`, which answers with one line of JSON for each step. */
  buildable: Sizes;
  /** The address of the files that are ready, if they are on another host. */
  folder?: string;
  /** SHA-256 digests, by path within the folder. */
  sums?: Record<string, string>;
  /** Nothing is fetched but what is ready, as in a kit. */
  closed?: boolean;
  /** Archives that the Library offers, by their address within the site. */
  collections?: { name: string; file: string }[];
}

export const EMPTY_LISTING: Listing = { version: 1, ready: {}, buildable: {} };
