// What running one item means: a cited answer that is then scored, or rounds of Self-Refine.

import { ask, draftFor } from '../answer/ask.ts';
import { settingsFor, type Chosen } from '../answer/registry.ts';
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
import { parseConditions, type Condition } from './conditions.ts';
import { isQuestion, type Gold, type Puzzle, type Question } from './datasets/item.ts';
import { passagePool } from './datasets/noise.ts';
import { experimentOf, type Experiment, type Plan, type Setup } from './experiment.ts';
import { changedIn } from './ignored.ts';
import { scoreAnswer } from './metrics/scores.ts';
import { passagesAsked } from './needs.ts';
import { afterDraft, openingPassages, startingFrom, type Sources } from './passages.ts';
import { iterate, type Attempt, type Iteration } from './reasoning/self-refine.ts';
import { taskFor } from './reasoning/task.ts';
import type { Once, Running, Trial } from './runner.ts';
import { sharing } from './shared-attribution.ts';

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

/** A strategy whose model failed halfway has not been measured. */
function fail(problem: Problem): never {
  throw problem;
}

function citedTrial(
  item: Question,
  ports: LabPorts & Sources,
  { settings: setup, version }: Experiment,
  signal: AbortSignal,
  once: Once,
): Trial<Draft & { gold: Gold }> {
  const { id, question } = item;
  const { model } = ports;
  const seed = mixSeed(setup.seed, id);
  const judge = remembering(ports.judge!);
  const { rounds, max_tokens, temperature, rate, alce, style = 'brief', prompts } = setup;
  const earlier = version === 1;
  const answering = { ...ports, verifier: ports.verifier! };

  /** With how many passages the question starts from, before any noise. */
  const chosenFor = (condition: Condition): Chosen & { k: number } => {
    const { strategy, settings: own } = condition;
    const self_rag = overlay(setup.self_rag, own.self_rag);
    const [given, more] = [item.passages?.length, item.more?.passages.length ?? 0];
    const usual = given || (setup.k ?? settingsFor(strategy, { self_rag, style }, model).k);
    const k = Math.min(passagesAsked(condition, setup) ?? usual, given ? given + more : Infinity);
    const general = { rounds, max_tokens, temperature, rate, style, prompts };
    const decline = earlier || setup.decline;
    return { ...general, rerank: setup.rerank, decline, ...own, self_rag, k };
  };

  return {
    question,

    draftKey(condition) {
      const { k, rerank } = chosenFor(condition);
      if (condition.strategy.unaided) return 'no passages';
      return [!condition.strategy.sharesDraft && `${k} passages`, rerank && 'reranked']
        .filter(Boolean)
        .join(', ');
    },

    async draft(condition) {
      const { k, rerank } = chosenFor(condition);
      const { passages: more = [], ...labels } = item.more ?? {};
      const gold = { ...item.gold, ...(more.length > 0 && k > item.passages!.length && labels) };
      const search = async (): Promise<Retrieval> => {
        if (condition.strategy.unaided) return { hits: [], method: 'given' };
        const { distractors, ...found } = await openingPassages(item, ports, {
          k,
          rerank,
          noise: setup.noise,
          seed,
        });
        if (distractors) gold.distractors = distractors;
        return found;
      };
      if (!condition.strategy.sharesDraft) {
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
      const settings = { max_tokens, temperature, style, prompts, rerank, k: k + setup.noise };
      const draft = await draftFor(
        question,
        { ...answering, retriever: { search } },
        { seed, settings, signal },
      );
      return { ...draft, gold };
    },

    async finish(condition, { gold, ...draft }, chance) {
      const { name, strategy, byChance } = condition;
      const chosen = chosenFor(condition);
      const settings = {
        ...chosen,
        k: chosen.k + setup.noise,
        ...(chance && { rate: chance.rate }),
      };
      const from = strategy.sharesDraft ? draft : undefined;
      const retriever = from ? afterDraft(item, ports) : startingFrom(draft, item, ports);
      const shared = ports.attributor && sharing(ports.attributor, once);
      const options = { strategy, settings, seed, signal, from, draw: chance?.draw, byChance };
      const asked = await ask(
        question,
        { ...answering, retriever, attributor: shared?.attributor },
        { ...options, onLateFailure: fail },
      );
      signal.throwIfAborted();
      const run = { ...asked, timings: [...asked.timings, ...(shared?.saved ?? [])] };
      const answer = { question, output: run.answer, passages: run.passages, gold };
      const scores = await scoreAnswer(answer, { judge, alce, earlier });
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
    return {
      task,
      model,
      temperatures,
      maxTokens: setup.max_tokens,
      seed,
      signal,
      prompts: setup.prompts,
    };
  };

  return {
    question,
    draftKey: (condition) => `temperature ${attempt(condition).temperatures[0]}`,
    draft: (condition) => iterate(attempt(condition), []),

    async finish(condition, draft) {
      const rounds =
        condition.strategy.name === 'baseline' ? 0 : (condition.settings.rounds ?? setup.rounds);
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
): Pick<Running, 'experiment' | 'conditions' | 'items' | 'trial'> {
  const { items, noiseFrom, task } = plan;
  const usual = task === 'cited' && ports.model.strong ? 'full' : undefined;
  const style = plan.settings.style ?? (begun ? begun.settings.style : usual);
  const { prompts: given, ...rest } = plan.settings;
  const prompts = changedIn(given, [style]);
  const settings = {
    ...rest,
    ...(style && { style }),
    ...(Object.keys(prompts).length > 0 && { prompts }),
  };
  const pool = noiseFrom.length > 0 ? passagePool(noiseFrom.filter(isQuestion)) : undefined;
  const experiment = experimentOf({ ...plan, settings }, ports);
  return {
    experiment,
    conditions: parseConditions(plan.strategies, task, plan),
    items,
    trial: (item, signal, once) =>
      isQuestion(item)
        ? citedTrial(item, { ...ports, pool }, experiment, signal, once)
        : reasoningTrial(item, ports.model, settings, signal),
  };
}
