// `models/index.json`: where the site's models come from. docs/developing/formats.md describes it.

import * as z from 'zod/mini';
import type { Variant } from './catalogue.ts';

/** Bytes to download, by model id and variant. */
export type Sizes = Record<string, Partial<Record<Variant, number>>>;

const Sizes: z.ZodMiniType<Sizes> = z._default(
  z.record(z.string(), z.record(z.string(), z.number())),
  () => ({}),
);

export function isWebAddress(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

const Address = z.string().check(z.refine(isWebAddress));

export const Listing = z.object({
  version: z._default(z.literal(1), 1),
  /** Served now, at `models/DIRECTORY/FILE`. */
  ready: Sizes,
  /** Served after `PUT models/ID/VARIANT`, which answers with one line of JSON for each step. */
  buildable: Sizes,
  /** Where the files that are ready lie, if on another host. */
  folder: z.optional(Address),
  /** Mirrors for the rest. */
  hub: z.optional(Address),
  libraries: z.optional(Address),
  /** SHA-256 digests, by path within the folder. */
  sums: z.optional(z.record(z.string(), z.string())),
  /** Nothing is fetched but what is ready, as in a kit. */
  closed: z.optional(z.boolean()),
  /** Archives that the Library offers, by their address within the site. */
  collections: z.optional(z.array(z.object({ name: z.string(), file: z.string() }))),
});
export type Listing = z.infer<typeof Listing>;

export const EMPTY_LISTING: Listing = { version: 1, ready: {}, buildable: {} };
