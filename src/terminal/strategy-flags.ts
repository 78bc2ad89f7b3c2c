// The flags that choose a strategy and its settings, made from what the strategies declare.

import {
  DEFAULT_STRATEGY,
  settingsFor,
  STRATEGIES,
  STRATEGY_NAMES,
  strategyOf,
  type Chosen,
} from '../answer/registry.ts';
import { readSettings, writeSettings } from '../answer/strategies/self-rag/file.ts';
import { selfRag } from '../answer/strategies/self-rag/index.ts';
import { overlay, type SelfRagChoice } from '../answer/strategies/self-rag/settings.ts';
import { DECLINE, GENERAL, RERANK, STYLE } from '../answer/toolkit/general-settings.ts';
import { readPrompts } from '../answer/toolkit/prompts-file.ts';
import {
  offeredIn,
  readValue,
  withValue,
  type Declared,
  type Setting,
} from '../answer/toolkit/setting.ts';
import type { Strategy } from '../answer/toolkit/strategy.ts';
import type { Problem } from '../core/errors.ts';
import { writeWhole } from '../platform/node/files.ts';
import type { Arguments, Flag } from './arguments.ts';
import { readInput } from './input.ts';

function flagName(key: string): string {
  return key.replaceAll('_', '-');
}

export function flagFor({ help, usual, limits, whole, choices }: Setting, key = ''): Flag {
  if (!limits && !choices) return { help };
  return {
    value: whole ? 'N' : limits ? 'X' : 'NAME',
    help: `${help}${choices ? `: ${choices.join(', ')}` : ''}${usual === undefined ? '' : ` (${usual})`}`,
    ...(key.length === 1 && { short: key }),
  };
}

const COMMON = { ...GENERAL, style: STYLE, rerank: RERANK, decline: DECLINE };

export const GENERAL_FLAGS: Record<string, Flag> = {
  ...Object.fromEntries(offeredIn('flag', COMMON).map((s) => [flagName(s.key), flagFor(s, s.key)])),
  'no-decline': { help: 'Show such a reply, even with auto' },
  prompts: { value: 'FILE', help: 'Replacements for some prompts, as JSON or YAML' },
};

export const SETTINGS_FLAG: Flag = { value: 'FILE', help: 'self-rag: Settings, as JSON or YAML' };
const FILE_FLAGS = {
  settings: SETTINGS_FLAG,
  'save-settings': { value: 'FILE', help: 'self-rag: Write the settings to a .json or .yaml file' },
};

/** Each flag that only some strategies take, and which those are. */
const OWNED = new Map<string, { flag: Flag; owners: Strategy[] }>();
for (const strategy of STRATEGIES) {
  for (const setting of offeredIn('flag', strategy.settings)) {
    const name = flagName(setting.key);
    const owners = [...(OWNED.get(name)?.owners ?? []), strategy];
    const help = `${strategy.name}: ${setting.help}`;
    const shown = owners.length > 1 ? { ...setting, usual: undefined } : { ...setting, help };
    if (!(name in GENERAL_FLAGS)) OWNED.set(name, { flag: flagFor(shown), owners });
  }
  if (strategy === selfRag)
    for (const [name, flag] of Object.entries(FILE_FLAGS))
      OWNED.set(name, { flag, owners: [strategy] });
}

export const STRATEGY_FLAGS = Object.fromEntries(
  [...OWNED].map(([name, { flag }]) => [name, flag]),
);

function valuesGiven(args: Arguments, declared?: Declared): Chosen {
  return offeredIn('flag', declared).reduce((chosen, setting) => {
    const name = flagName(setting.key);
    if (!args.has(name)) return chosen;
    const given = flagFor(setting).value ? args.text(name) : true;
    const fail = (expected: string): Problem =>
      args.misuse(`${name.length === 1 ? '-' : '--'}${name} is ${expected}, not "${given}"`);
    return withValue(chosen, setting, readValue(setting, given, fail));
  }, {});
}

export async function generalSettings(args: Arguments): Promise<Chosen> {
  if (args.has('decline') && args.has('no-decline'))
    throw args.misuse('Give either --decline or --no-decline');
  const file = args.text('prompts');
  return {
    ...valuesGiven(args, COMMON),
    ...(args.has('no-decline') && { decline: false }),
    ...(file && { prompts: await readInput(file, readPrompts) }),
  };
}

export function settingsFile(args: Arguments): Promise<SelfRagChoice | undefined> {
  const file = args.text('settings');
  return file ? readInput(file, readSettings) : Promise.resolve(undefined);
}

export function syntaxOf(file: string): 'json' | 'yaml' {
  return /\.ya?ml$/i.test(file) ? 'yaml' : 'json';
}

export function saveSettings(file: string, chosen: SelfRagChoice = {}): Promise<void> {
  return writeWhole(file, Buffer.from(writeSettings(chosen, syntaxOf(file))));
}

/** A strategy that has no --critique or --keep of its own still accepts the one that it uses. */
function refuse(args: Arguments, strategy: Strategy, flag: string, owners: Strategy[]): void {
  if (flag !== 'critique' && flag !== 'keep')
    throw args.misuse(
      `--${flag} is for the ${owners.map(({ name }) => name).join(' or ')} strategy`,
    );
  if (!strategy.revise)
    throw args.misuse(`${strategy.name} does not revise, so it takes no --critique or --keep`);
  if (args.text(flag) !== settingsFor(strategy)[flag])
    throw args.misuse(
      `${strategy.name} has its own --critique and --keep. To swap them, use --strategy nli`,
    );
}

/**
 * The strategy that was named, or else the one whose flags were given. A flag alone never chooses a
 * strategy that needs another model, since that would start a download.
 */
export async function chosenStrategy(
  args: Arguments,
): Promise<{ strategy: Strategy; settings: Chosen }> {
  const given = [...OWNED].filter(([flag]) => args.has(flag));
  const implied = given.at(-1)?.[1].owners.find(({ needs }) => !needs?.length);
  const strategy = strategyOf(
    args.choice('strategy', STRATEGY_NAMES) ?? implied ?? DEFAULT_STRATEGY,
  );
  for (const [flag, { owners }] of given)
    if (!owners.includes(strategy)) refuse(args, strategy, flag, owners);

  const own = valuesGiven(args, strategy.settings);
  // Flags win over the file.
  const self_rag = overlay(await settingsFile(args), own.self_rag);
  const settings = { ...(await generalSettings(args)), ...own, self_rag };
  // Settings that contradict one another are refused before any model loads.
  settingsFor(strategy, settings);
  return { strategy, settings };
}
