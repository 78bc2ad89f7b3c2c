// A setting's default, its check and its help, declared once. Flags, the page's form, stored
// preferences and the Lab's conditions are all made from these declarations.

import * as z from 'zod/mini';
import type { Problem } from '../../core/errors.ts';

/** Where a person can choose a setting: by a flag of `citeloop ask`, in the page, or in a Lab condition. */
export type Offer = 'flag' | 'page' | 'lab';
export type Limits = readonly [least: number, most: number];

export interface Setting<Value = unknown> {
  /** The default. Undefined if the setting has no value until someone chooses one. */
  usual?: Value;
  help: string;
  /** What the page calls it, if the help is too long for that. */
  label?: string;
  /** Everywhere, unless this says otherwise. */
  offered?: readonly Offer[];
  /** For a stored value. */
  schema: z.ZodMiniType<Value>;
  limits?: Limits;
  whole?: boolean;
  /** Narrower limits for the page, where they depend on the strategy's other settings. */
  limitsBeside?(others: Record<string, number>): Limits;
  choices?: readonly string[];
  /** What the page calls each value. Under `unset` is what it calls choosing none. */
  words?: Record<string, string>;
  /** Settings that are stored together, under this one's name. */
  parts?: Declared;
}
export type Declared = Record<string, Setting>;

export type Values<D extends Declared> = { [Key in keyof D]: z.infer<D[Key]['schema']> };
/** What a person chose. The defaults fill in the rest. */
export type Choices<D extends Declared> = {
  [Key in keyof D]?: D[Key] extends { parts: infer Parts extends Declared }
    ? Choices<Parts>
    : Values<D>[Key];
};

type More = Pick<Setting, 'label' | 'offered' | 'words' | 'limitsBeside'>;

export function amount(
  usual: number | undefined,
  limits: Limits,
  help: string,
  more?: More,
): Setting<number> & { limits: Limits } {
  return { usual, limits, help, schema: z.number(), ...more };
}

export function whole(...given: Parameters<typeof amount>): ReturnType<typeof amount> {
  return { ...amount(...given), whole: true, schema: z.int() };
}

/** A number from 0 to 1. */
export function share(usual: number, help: string, more?: More): ReturnType<typeof amount> {
  return amount(usual, [0, 1], help, more);
}

export function oneOf<const Choice extends string>(
  usual: NoInfer<Choice> | undefined,
  choices: readonly Choice[],
  help: string,
  more?: More,
): Setting<Choice> {
  return { usual, choices, help, schema: z.enum(choices), ...more };
}

/** Off until it is chosen. */
export function toggle(help: string, more?: More): Setting<boolean> {
  return { usual: false, help, schema: z.boolean(), ...more };
}

export function schemasOf<D extends Declared>(declared: D): { [Key in keyof D]: D[Key]['schema'] } {
  return Object.fromEntries(
    Object.entries(declared).map(([key, { schema }]) => [key, schema]),
  ) as never;
}

/** The chosen value of each setting, or else its default. One that has neither is left out. */
export function valuesOf<D extends Declared>(
  declared: D,
  chosen: Record<string, unknown>,
): Values<D> {
  const values = Object.entries(declared).map(([key, { usual }]) => [key, chosen[key] ?? usual]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** Checks a value that a person typed or a file holds. `fail` is told what it should have been. */
export function readValue(
  { limits, whole, choices }: Setting,
  given: unknown,
  fail: (expected: string) => Problem,
): unknown {
  if (limits) {
    const [least, most] = limits;
    const number = typeof given === 'string' && given.trim() ? Number(given) : given;
    const fits = typeof number === 'number' && number >= least && number <= most;
    if (fits && (!whole || Number.isInteger(number))) return number;
    throw fail(`a ${whole ? 'whole ' : ''}number from ${least} to ${most}`);
  }
  if (!choices && typeof given === 'boolean') return given;
  const plain = (word: string): string => word.trim().toLowerCase().replaceAll('-', '_');
  const allowed = choices ?? ['yes', 'no'];
  const found = allowed.find((word) => typeof given === 'string' && plain(word) === plain(given));
  if (found) return choices ? found : found === 'yes';
  throw fail(`one of ${allowed.join(', ')}`);
}

/** A setting under its own name. `group` is the name of the setting that it is a part of. */
export interface KeyedSetting extends Setting {
  key: string;
  group?: string;
}

export function offeredIn(offer: Offer, declared: Declared = {}, group?: string): KeyedSetting[] {
  return Object.entries(declared).flatMap(([key, setting]) => {
    if (setting.parts) return offeredIn(offer, setting.parts, key);
    return (setting.offered?.includes(offer) ?? true) ? [{ ...setting, key, group }] : [];
  });
}

export function valueIn(values: object, { key, group }: KeyedSetting): unknown {
  return Reflect.get(group ? (Reflect.get(values, group) ?? {}) : values, key);
}

export function withValue<Chosen extends object>(
  chosen: Chosen,
  { key, group }: KeyedSetting,
  value: unknown,
): Chosen {
  const one = { [key]: value };
  return { ...chosen, ...(group ? { [group]: { ...Reflect.get(chosen, group), ...one } } : one) };
}
