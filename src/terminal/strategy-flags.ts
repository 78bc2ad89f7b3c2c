// The flags of the strategies that have a loop of their own, and Self-RAG's settings file.

import { LIMITS, type Chosen, type LoopName } from '../answer/settings.ts';
import { readSettings, writeSettings } from '../answer/strategies/self-rag/file.ts';
import {
  DEFAULT_PRESET,
  overlay,
  readSetting,
  SELF_RAG_KEYS,
  SELF_RAG_PRESET_NAMES,
  type SelfRagChoice,
} from '../answer/strategies/self-rag/settings.ts';
import { writeWhole } from '../platform/node/files.ts';
import type { Arguments, Flag } from './arguments.ts';
import { readInput } from './input.ts';

export const SETTINGS_FLAG: Flag = { value: 'FILE', help: 'self-rag: settings, as JSON or YAML' };

const OWN_FLAGS: Record<LoopName, Record<string, Flag>> = {
  'self-rag': {
    preset: {
      value: 'NAME',
      help: `self-rag: ${SELF_RAG_PRESET_NAMES.join(', ')} (${DEFAULT_PRESET})`,
    },
    settings: SETTINGS_FLAG,
    'save-settings': {
      value: 'FILE',
      help: 'self-rag: write the settings to a .json or .yaml file',
    },
    alpha: { value: 'W', help: 'self-rag: the weight of relevance' },
    beta: { value: 'W', help: 'self-rag: the weight of support' },
    gamma: { value: 'W', help: 'self-rag: the weight of utility' },
    'retrieval-threshold': { value: 'P', help: 'self-rag: retrieve when the gate is above this' },
    'min-support': { value: 'P', help: 'self-rag: pass over candidates with less support' },
    beam: { value: 'N', help: 'self-rag: how many answers are carried on at once (1)' },
    'max-segments': { value: 'N', help: 'self-rag: the longest answer (10)' },
    'max-retrievals': { value: 'N', help: 'self-rag: the most searches for one answer (3)' },
    critic: {
      value: 'KIND',
      help: 'self-rag: prompted, or native for a model with reflection tokens',
    },
    'support-by': {
      value: 'WHO',
      help: 'self-rag: who scores support, critic or verifier (critic)',
    },
  },
  flare: {
    threshold: { value: 'P', help: 'flare: search again if a word is less likely than this (0.4)' },
    searches: { value: 'N', help: 'flare: the most new searches (3)' },
  },
  crag: {
    upper: { value: 'P', help: 'crag: a passage is good from this grade (0.6)' },
    lower: { value: 'P', help: 'crag: a passage is poor under this grade (0.35)' },
  },
  'best-of-n': { samples: { value: 'N', help: 'best-of-n: how many answers to compare (4)' } },
};

export const LOOP_FLAGS: Record<string, Flag> = Object.assign({}, ...Object.values(OWN_FLAGS));

/** The strategy that was named, or else the one whose flags were given. Another's flags are refused. */
export function strategyOf<Name extends string>(
  args: Arguments,
  named: Name | undefined,
): Name | LoopName | undefined {
  let strategy: Name | LoopName | undefined = named;
  for (const [owner, flags] of Object.entries(OWN_FLAGS)) {
    const given = Object.keys(flags).find((flag) => args.has(flag));
    if (given && (strategy ??= owner as LoopName) !== owner)
      throw args.misuse(`--${given} is for the ${owner} strategy`);
  }
  return strategy;
}

export function settingsFile(args: Arguments): Promise<SelfRagChoice | undefined> {
  const file = args.text('settings');
  return file ? readInput(file, readSettings) : Promise.resolve(undefined);
}

/** Flags win over the file. */
async function selfRagOf(args: Arguments): Promise<SelfRagChoice> {
  const flagged = SELF_RAG_KEYS.map((key) => {
    const flag = key.replace('_', '-');
    const text = args.text(flag);
    return (
      text &&
      readSetting(key, text, (expected) => args.misuse(`--${flag} is ${expected}, not "${text}"`))
    );
  });
  return overlay(await settingsFile(args), Object.assign({}, ...flagged));
}

export async function loopSettingsOf(args: Arguments): Promise<Chosen> {
  return {
    threshold: args.number('threshold', LIMITS.threshold, false),
    searches: args.number('searches', LIMITS.searches),
    upper: args.number('upper', LIMITS.upper, false),
    lower: args.number('lower', LIMITS.lower, false),
    samples: args.number('samples', LIMITS.samples),
    self_rag: await selfRagOf(args),
  };
}

export function saveSettings(file: string, chosen: SelfRagChoice = {}): Promise<void> {
  return writeWhole(
    file,
    Buffer.from(writeSettings(chosen, /\.ya?ml$/i.test(file) ? 'yaml' : 'json')),
  );
}
