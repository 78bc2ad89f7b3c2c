// The visitor's choices, as stored in the browser. An endpoint's key is never among them.

import * as z from 'zod/mini';
import {
  DEFAULT_STRATEGY,
  settingsFor,
  STRATEGY_NAMES,
  strategyOf,
  type Chosen,
  type StrategyName,
} from '../answer/registry.ts';
import { SelfRagChoice } from '../answer/strategies/self-rag/settings.ts';
import { CRITIQUES } from '../answer/toolkit/general-settings.ts';
import {
  offeredIn,
  readValue,
  valueIn,
  withValue,
  type KeyedSetting,
} from '../answer/toolkit/setting.ts';
import { Problem } from '../core/errors.ts';
import { METHODS } from '../core/ports.ts';
import { parseStored } from '../core/stored.ts';
import { parseAddress } from '../core/text/address.ts';

export const PREFERENCES_KEY = 'citeloop.preferences';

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
  /** Absent for the strategy's own way. */
  decline: z.catch(z.optional(z.boolean()), undefined),
  self_rag: z.catch(z.optional(SelfRagChoice), undefined),
  /** Every other setting that a strategy offers in the page, by its name. */
  loops: z.catch(z.optional(z.record(z.string(), z.unknown())), undefined),
  /** The address of a mirror of Hugging Face. */
  hub: z.catch(z.optional(z.string()), undefined),
});
export type Preferences = z.infer<typeof Stored>;

export function parsePreferences(stored: string | null): Preferences {
  return parseStored(Stored, stored);
}

/** Where a setting is stored: in a field of its own if there is one, and else among the `loops`. */
export function storedAs(setting: KeyedSetting): KeyedSetting {
  return setting.group || setting.key in Stored.shape ? setting : { ...setting, group: 'loops' };
}

/** The visitor's choices for this strategy, or its defaults if a stored value does not suit it. */
export function chosenFor(name: StrategyName, saved: Preferences): Chosen {
  const general = { rerank: saved.rerank, decline: saved.decline };
  try {
    const chosen = offeredIn('page', strategyOf(name).settings).reduce((soFar, setting) => {
      const value = valueIn(saved, storedAs(setting)) ?? null;
      const fail = (expected: string): Problem => new Problem('input', expected);
      return value === null ? soFar : withValue(soFar, setting, readValue(setting, value, fail));
    }, general);
    settingsFor(name, chosen);
    return chosen;
  } catch {
    return general;
  }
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
