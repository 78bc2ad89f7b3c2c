// The settings form as data: a field for each setting that a strategy offers in the page.

import { settingsFor, strategyOf, type StrategyName } from '../../answer/registry.ts';
import {
  offeredIn,
  valueIn,
  withValue,
  type KeyedSetting,
  type Limits,
} from '../../answer/toolkit/setting.ts';
import { chosenFor, storedAs, type Preferences } from '../../library/preferences.ts';

export interface Field {
  key: string;
  label: string;
  value: unknown;
  /** For a number. */
  limits?: Limits;
  whole?: boolean;
  /** For any other value: each one that can be chosen, and what it is called. */
  options: [value: unknown, words: string][];
  /** The preferences to change, for a new value. */
  changeTo(value: unknown): Partial<Preferences>;
}

export function fieldFor(setting: KeyedSetting, saved: Preferences, current: object = {}): Field {
  const { key, help, label = help, limits, whole, choices, words = {} } = setting;
  const place = storedAs(setting);
  const chosen = valueIn(saved, place) ?? undefined;
  const values = limits ? [] : (choices ?? [false, true]);
  const plain: Record<string, string> = { false: 'No', true: 'Yes', ...words };
  const options = values.map((value): Field['options'][number] => [
    value,
    plain[`${value}`] ?? `${value}`,
  ]);
  return {
    key,
    label,
    value: words.unset ? chosen : (valueIn(current, setting) ?? chosen ?? setting.usual),
    limits: setting.limitsBeside?.(current as Record<string, number>) ?? limits,
    whole,
    options: words.unset ? [[undefined, words.unset], ...options] : options,
    changeTo(value) {
      const changed = place.group ?? key;
      return { [changed]: Reflect.get(withValue(saved, place, value), changed) };
    },
  };
}

export function fieldsOf(name: StrategyName, saved: Preferences): Field[] {
  const settings = settingsFor(name, chosenFor(name, saved));
  // A Run records Self-RAG's number of passages among the general settings.
  const current = { ...settings, self_rag: { ...settings.self_rag, k: settings.k } };
  return offeredIn('page', strategyOf(name).settings).map((one) => fieldFor(one, saved, current));
}
