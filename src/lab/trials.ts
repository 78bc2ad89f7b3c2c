// What running one item means: a cited answer that is then scored, or rounds of Self-Refine.

import type { Attributor, Hit, LanguageModel, Retriever, Verifier } from '../ports.ts';
import { mixSeed, seeded, shuffled } from '../random.ts';
import { ask, draftFor } from '../strategies/ask.ts';
import type { Draft } from '../strategies/run.ts';
import { settingsFor } from '../strategies/settings.ts';
import { remembering } from '../verify/remember.ts';
import type { Condition } from './conditions.ts';
import { isQuestion, type Gold, type Item, type Puzzle, type Question } from './datasets/item.ts';
import { distractorsFor } from './datasets/noise.ts';
import type { Setup } from './experiment.ts';
import { scoreAnswer } from './metrics/scores.ts';
import { iterate, type Attempt, type Iteration } from './reasoning/self-refine.ts';
import { taskFor } from './reasoning/task.ts';
import type { Trial } from './runner.ts';

export interface LabPorts {
  model: LanguageModel;
  /** A reasoning task needs none of these. */
  verifier?: Verifier;
  judge?: Verifier;
  attributor?: Attributor;
  /** For questions with no passages of their own. */
  collection?: Retriever;
  /** Where distractors come from, for questions that have. */
  pool?: Retriever;
}

function citedTrial(
  item: Question,
  ports: LabPorts,
  setup: Setup,
  signal: AbortSignal,
): Trial<Draft & { gold: Gold }> {
  const { id, question } = item;
  const { model } = ports;
  const seed = mixSeed(setup.seed, id);
  const judge = remembering(ports.judge!);
  const given = item.passages?.map((passage): Hit => ({ ...passage, score: 0 }));
  // A benchmark's passages are all there is: searching again finds nothing new.
  const retriever: Retriever = given
    ? { search: () => Promise.resolve({ hits: [], method: 'given' }) }
    : ports.collection!;
  const answering = { model, verifier: ports.verifier!, attributor: ports.attributor, retriever };
  const { rounds, max_tokens, temperature, rate, alce } = setup;
  const k = given?.length || (setup.k ?? model.passages ?? settingsFor('baseline').k);
  const settings = { rounds, max_tokens, temperature, rate, k: k + setup.noise };

  return {
    question,
    draftKey: () => '',

    async draft() {
      const gold = { ...item.gold };
      const search: Retriever['search'] = async () => {
        const found = given
          ? { hits: given, method: 'given' as const }
          : await retriever.search(question, k);
        if (setup.noise === 0) return found;
        const pool = given ? ports.pool! : retriever;
        const noise = await distractorsFor(item, found.hits, pool, setup.noise);
        gold.distractors = noise.map((passage) => passage.id);
        // Shuffled, or a model that favours the first passage would seem to pick the right one.
        return { ...found, hits: shuffled([...found.hits, ...noise], seeded(seed, 'noise')) };
      };
      const options = { seed, settings, signal };
      return {
        ...(await draftFor(question, { ...answering, retriever: { search } }, options)),
        gold,
      };
    },

    async finish({ name, strategy, settings: own }, { gold, ...from }, chance) {
      const chosen = { ...settings, ...own, ...(chance && { rate: chance.rate }) };
      const options = { strategy, settings: chosen, seed, signal, from, draw: chance?.draw };
      const run = await ask(question, answering, options);
      signal.throwIfAborted();
      const answer = { question, output: run.answer, passages: run.passages, gold };
      const scores = await scoreAnswer(answer, { judge, alce });
      return { item_id: id, ...run, strategy: name, gold, judge: { id: judge.id, alce }, scores };
    },
  };
}

function reasoningTrial(
  item: Puzzle,
  model: LanguageModel,
  setup: Setup,
  signal: AbortSignal,
): Trial<Iteration> {
  const task = taskFor(item);
  const { question, expected } = task;
  const seed = mixSeed(setup.seed, item.id);
  const t = setup.temperature;
  const attempt = ({ temperatures = [t, t, t] }: Condition): Attempt => {
    return { task, model, temperatures, maxTokens: setup.max_tokens, seed, signal };
  };

  return {
    question,
    draftKey: (condition) => `temperature ${attempt(condition).temperatures[0]}`,
    draft: (condition) => iterate(attempt(condition), []),

    async finish(condition, draft) {
      const rounds =
        condition.strategy === 'baseline' ? 0 : (condition.settings.rounds ?? setup.rounds);
      const iterations = [draft];
      while (iterations.length <= rounds)
        iterations.push(await iterate(attempt(condition), iterations));
      const total = (key: keyof Iteration['usage']): number =>
        iterations.reduce((sum, { usage }) => sum + usage[key], 0);
      return {
        format: 'citeloop-reasoning',
        version: 1,
        item_id: item.id,
        strategy: condition.name,
        created: new Date().toISOString(),
        models: { generator: model.id, runtime: model.runtime },
        seed,
        temperatures: attempt(condition).temperatures,
        question,
        expected,
        iterations,
        usage: {
          calls: total('calls'),
          prompt_tokens: total('prompt_tokens'),
          completion_tokens: total('completion_tokens'),
        },
      };
    },
  };
}

export function trials(ports: LabPorts, setup: Setup): (item: Item, signal: AbortSignal) => Trial {
  return (item, signal) =>
    isQuestion(item)
      ? citedTrial(item, ports, setup, signal)
      : reasoningTrial(item, ports.model, setup, signal);
}
