// What running one item means: a cited answer that is then scored, or rounds of Self-Refine.

import { ask, draftFor } from '../answer/ask.ts';
import { settingsFor, strategyOf, type Chosen } from '../answer/registry.ts';
import { overlay } from '../answer/strategies/self-rag/settings.ts';
import { servedBy, type Draft } from '../answer/toolkit/record.ts';
import type { Problem } from '../core/errors.ts';
import type {
  Attributor,
  LanguageModel,
  Reranker,
  Retrieval,
  Retriever,
  Verifier,
} from '../core/ports.ts';
import { mixSeed } from '../core/random.ts';
import { remembering } from '../core/verify/remember.ts';
import type { Condition } from './conditions.ts';
import { isQuestion, type Gold, type Puzzle, type Question } from './datasets/item.ts';
import { passagePool } from './datasets/noise.ts';
import { experimentOf, type Experiment, type Plan, type Setup } from './experiment.ts';
import { scoreAnswer } from './metrics/scores.ts';
import { afterDraft, openingPassages, startingFrom, type Sources } from './passages.ts';
import { iterate, type Attempt, type Iteration } from './reasoning/self-refine.ts';
import { taskFor } from './reasoning/task.ts';
import type { Running, Trial } from './runner.ts';

export interface LabPorts {
  model: LanguageModel;
  /** For questions with no passages of their own. An experiment records it as its `identity`. */
  collection?: Retriever & { identity: string };
  reranker?: Reranker;
  /** A reasoning task needs none of these. */
  verifier?: Verifier;
  judge?: Verifier;
  attributor?: Attributor;
}

function sharesDraft(name: string): boolean {
  return strategyOf(name).sharesDraft ?? false;
}

/** A strategy whose model failed halfway has not been measured. */
function fail(problem: Problem): never {
  throw problem;
}

function citedTrial(
  item: Question,
  ports: LabPorts & Sources,
  setup: Setup,
  signal: AbortSignal,
): Trial<Draft & { gold: Gold }> {
  const { id, question } = item;
  const { model } = ports;
  const seed = mixSeed(setup.seed, id);
  const judge = remembering(ports.judge!);
  const { rounds, max_tokens, temperature, rate, alce, style = 'brief' } = setup;
  const answering = { ...ports, verifier: ports.verifier! };

  /** With how many passages the question starts from, before any noise. */
  const chosenFor = ({ strategy, settings: own }: Condition): Chosen & { k: number } => {
    const self_rag = overlay(setup.self_rag, own.self_rag);
    const usual =
      item.passages?.length || (setup.k ?? settingsFor(strategy, { self_rag, style }, model).k);
    const k = own.self_rag?.k ?? usual;
    return {
      rounds,
      max_tokens,
      temperature,
      rate,
      style,
      rerank: setup.rerank,
      ...own,
      self_rag,
      k,
    };
  };

  return {
    question,

    draftKey(condition) {
      const { k, rerank } = chosenFor(condition);
      return [!sharesDraft(condition.strategy) && `${k} passages`, rerank && 'reranked']
        .filter(Boolean)
        .join(', ');
    },

    async draft(condition) {
      const { k, rerank } = chosenFor(condition);
      const gold = { ...item.gold };
      const search = async (): Promise<Retrieval> => {
        const { distractors, ...found } = await openingPassages(item, ports, {
          k,
          rerank,
          noise: setup.noise,
          seed,
        });
        if (distractors) gold.distractors = distractors;
        return found;
      };
      if (!sharesDraft(condition.strategy)) {
        const { hits, method } = await search();
        const usage = { calls: 0, prompt_tokens: 0, completion_tokens: 0 };
        return {
          retrieval: method,
          passages: hits,
          dropped: [],
          draft: null,
          usage,
          timings: [],
          gold,
        };
      }
      const settings = { max_tokens, temperature, style, rerank, k: k + setup.noise };
      const draft = await draftFor(
        question,
        { ...answering, retriever: { search } },
        { seed, settings, signal },
      );
      return { ...draft, gold };
    },

    async finish(condition, { gold, ...draft }, chance) {
      const { name, strategy } = condition;
      const chosen = chosenFor(condition);
      const settings = {
        ...chosen,
        k: chosen.k + setup.noise,
        ...(chance && { rate: chance.rate }),
      };
      const from = sharesDraft(strategy) ? draft : undefined;
      const retriever = from ? afterDraft(item, ports) : startingFrom(draft, item, ports);
      const options = { strategy, settings, seed, signal, from, draw: chance?.draw };
      const run = await ask(
        question,
        { ...answering, retriever },
        { ...options, onLateFailure: fail },
      );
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
        models: servedBy(
          { generator: model.id, runtime: model.runtime },
          iterations.flatMap(({ served = [] }) => served),
        ),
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

/**
 * Joins a plan and its loaded models into an experiment. The page, the command and the study all do it
 * here. One that was `begun` earlier keeps its style.
 */
export function assemble(
  plan: Plan,
  ports: LabPorts,
  begun?: Experiment,
): Pick<Running, 'experiment' | 'items' | 'trial'> {
  const { items, noiseFrom, task } = plan;
  const usual = task === 'cited' && ports.model.strong ? 'full' : undefined;
  const style = plan.settings.style ?? (begun ? begun.settings.style : usual);
  const settings = { ...plan.settings, ...(style && { style }) };
  const pool = noiseFrom.length > 0 ? passagePool(noiseFrom.filter(isQuestion)) : undefined;
  return {
    experiment: experimentOf({ ...plan, settings }, ports),
    items,
    trial: (item, signal) =>
      isQuestion(item)
        ? citedTrial(item, { ...ports, pool }, settings, signal)
        : reasoningTrial(item, ports.model, settings, signal),
  };
}
