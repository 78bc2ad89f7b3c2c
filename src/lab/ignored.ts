// Refuses a setting that no condition of an experiment would read, since its record would then mislead.

import { promptsOf, type AllPrompts, type Prompts } from '../answer/toolkit/instructions.ts';
import { Problem } from '../core/errors.ts';
import { STYLES, type Style } from '../core/ports.ts';
import { settingsFor } from '../answer/registry.ts';
import type { Condition, TaskKind } from './conditions.ts';
import type { Setup } from './experiment.ts';

type Reads = (condition: Condition) => unknown;

const named =
  (name: string): Reads =>
  ({ strategy }) =>
    strategy.name === name;
const searches: Reads = ({ strategy }) => !strategy.unaided;
const drafts: Reads = (condition) => searches(condition) && !named('self-rag')(condition);
const critiques =
  (...kinds: string[]): Reads =>
  ({ strategy, settings }) =>
    strategy.settings?.rounds &&
    strategy.trigger &&
    (kinds.length === 0 || kinds.includes(settingsFor(strategy, settings).critique));

/** Which conditions read each setting. One that is not listed is read by all. */
const READERS: Record<TaskKind, Partial<Record<keyof Setup, Reads>>> = {
  cited: {
    rounds: ({ strategy, settings }) => strategy.settings?.rounds && settings.rounds === undefined,
    rate: ({ strategy, settings, match }) =>
      strategy.settings?.rate && settings.rate === undefined && !match,
    self_rag: named('self-rag'),
    style: drafts,
    k: searches,
    noise: searches,
    rerank: (condition) => searches(condition) && condition.settings.rerank === undefined,
    decline: (condition) => searches(condition) && condition.settings.decline === undefined,
  },
  reasoning: {
    rounds: (condition) =>
      named('self-refine')(condition) && condition.settings.rounds === undefined,
    temperature: ({ temperatures }) => !temperatures,
    ...Object.fromEntries(
      ['rate', 'self_rag', 'style', 'k', 'noise', 'rerank', 'decline', 'alce'].map((key) => [
        key,
        () => false,
      ]),
    ),
  },
};

function readersOfPrompt(key: string, task: TaskKind): Reads {
  if (key.startsWith('reasoning') !== (task === 'reasoning')) return () => false;
  const table: [RegExp, Reads][] = [
    [/^reasoning_draft/, () => true],
    [/^reasoning/, named('self-refine')],
    [/^closed_book/, named('closed-book')],
    [/^feedback/, critiques('self')],
    [/targeted/, critiques('targeted', 'shuffled')],
    [/^generic|^revise/, critiques()],
    [/^rewrite/, named('auto')],
    [/^query/, named('crag')],
    [/^critic_relevance/, (condition) => named('crag')(condition) || named('self-rag')(condition)],
    [/^critic|^segment/, named('self-rag')],
  ];
  return table.find(([pattern]) => pattern.test(key))?.[1] ?? drafts;
}

/** Those that are not the usual ones of any of these styles. */
export function changedIn(prompts: Prompts = {}, styles: readonly (Style | undefined)[]): Prompts {
  const isUsual = (key: string, value: unknown): boolean =>
    styles.some(
      (style) =>
        JSON.stringify(promptsOf({ style })[key as keyof AllPrompts]) === JSON.stringify(value),
    );
  return Object.fromEntries(Object.entries(prompts).filter((entry) => !isUsual(...entry)));
}

export function refuseIgnored(
  chosen: Partial<Setup>,
  conditions: readonly Condition[],
  task: TaskKind,
): void {
  const refuse = (what: string): Problem =>
    new Problem(
      'input',
      `${what} would be ignored: nothing in ${conditions.map(({ name }) => name).join(', ')} ` +
        `reads it${task === 'reasoning' ? ' on a reasoning task' : ''}. Leave it out, or add a strategy that does.`,
    );
  for (const [key, reads] of Object.entries(READERS[task])) {
    const value = chosen[key as keyof Setup] ?? null;
    const isOff = key === 'noise' ? value === 0 : value === false && key !== 'decline';
    if (value !== null && !isOff && !conditions.some(reads))
      throw refuse(key === 'self_rag' ? 'Self-RAG’s settings file' : `The setting ${key}`);
  }
  // One file may serve several experiments, so it is enough that one of its changes is read.
  const changed = Object.keys(changedIn(chosen.prompts, STYLES));
  if (changed.length > 0 && !changed.some((key) => conditions.some(readersOfPrompt(key, task))))
    throw refuse(`The change to the prompts (${changed.join(', ')})`);
}
