// The visitor's choices, as stored in the browser. An endpoint's key is never among them.

import * as z from 'zod/mini';
import {
  CRITIQUES,
  DEFAULT_STRATEGY,
  hasOwnLoop,
  STRATEGY_NAMES,
  type Chosen,
  type StrategyName,
} from '../answer/settings.ts';
import { SelfRagChoice } from '../answer/strategies/self-rag/settings.ts';
import { METHODS } from '../core/ports.ts';
import { parseAddress } from '../core/text/address.ts';

export const PREFERENCES_KEY = 'citeloop.preferences';

const Loops = z
  .partial(
    z.object({
      threshold: z.number(),
      searches: z.int(),
      upper: z.number(),
      lower: z.number(),
      samples: z.int(),
    }),
  )
  .check(z.refine(({ upper = 1, lower = 0 }) => lower <= upper));

// A field that cannot be read falls back alone, so that one bad value does not cost the rest.
const Stored = z.object({
  version: z.catch(z.int(), 1),
  /** A catalogue id, "endpoint", or null for whatever suits the device. */
  chat: z.catch(z.nullable(z.string()), null),
  verifier: z.catch(z.nullable(z.string()), null),
  endpoint: z.catch(z.object({ url: z.string(), model: z.string() }), () => ({
    url: '',
    model: '',
  })),
  strategy: z.catch(z.enum(STRATEGY_NAMES), DEFAULT_STRATEGY),
  /** Null for the strategy's own. */
  critique: z.catch(z.nullable(z.enum(CRITIQUES)), null),
  /** Whether `auto` removes what it cannot get supported. */
  strict: z.catch(z.optional(z.boolean()), undefined),
  /** How attribution measures reliance. */
  method: z.catch(z.optional(z.enum(METHODS)), undefined),
  /** What it looks into. Absent for whichever suits the device. */
  attributor: z.catch(z.optional(z.enum(['writer', 'stand-in'])), undefined),
  /** The Library's collection that questions are asked of. Absent or null for the bundled passages. */
  collection: z.catch(z.nullish(z.string()), undefined),
  rerank: z.catch(z.optional(z.boolean()), undefined),
  self_rag: z.catch(z.optional(SelfRagChoice), undefined),
  /** The settings of `flare`, `crag` and `best-of-n`. */
  loops: z.catch(z.optional(Loops), undefined),
  /** The address of a mirror of Hugging Face. */
  hub: z.catch(z.optional(z.string()), undefined),
});
export type Preferences = z.infer<typeof Stored>;

export function parsePreferences(stored: string | null): Preferences {
  try {
    return Stored.parse(JSON.parse(stored ?? '{}'));
  } catch {
    return Stored.parse({});
  }
}

/** The choices that go with a strategy wherever it is run, beside another too. */
export function chosenFor(strategy: StrategyName, saved: Preferences): Chosen {
  const { method, rerank, self_rag, loops: { threshold, ...loops } = {} } = saved;
  return {
    method,
    rerank,
    ...(hasOwnLoop(strategy) && { ...loops, self_rag }),
    ...(strategy === 'flare' && { threshold }),
  };
}

/** For an export. Someone may have typed a key into the endpoint's address. */
export function portable(saved: Preferences): Preferences {
  const { url, model } = saved.endpoint;
  const address = parseAddress(url);
  return {
    ...saved,
    hub: undefined,
    endpoint: {
      url: address ? address.origin + address.pathname : '',
      model,
    },
  };
}

/** Imported settings never decide where questions are sent or models come from. Those are chosen by hand. */
export function adopted(imported: Preferences, own: Preferences): Preferences {
  const served = own.chat === 'endpoint' || imported.chat === 'endpoint';
  return {
    ...imported,
    hub: own.hub,
    chat: served ? own.chat : imported.chat,
    endpoint: own.endpoint.url || own.chat === 'endpoint' ? own.endpoint : imported.endpoint,
  };
}
