// Answers one question: a strategy writes and perhaps revises, and then every sentence is verified.

import { Problem } from '../core/errors.ts';
import type { Retriever, Verifier } from '../core/ports.ts';
import { reranked } from '../core/retrieval/rerank.ts';
import { checkQuestion } from '../core/text/question.ts';
import { languageWarning } from '../core/verify/language.ts';
import { remembering } from '../core/verify/remember.ts';
import { coverageOf } from './coverage.ts';
import { standAlone, turnsToSearchBy, type Earlier } from './follow-up.ts';
import {
  DEFAULT_STRATEGY,
  defaultStrategy,
  needsAttributor,
  settingsFor,
  strategyOf,
  type Chosen,
  type StrategyName,
} from './registry.ts';
import type { Run } from './run.ts';
import { emptyReply } from './toolkit/draft.ts';
import { isGuess } from './toolkit/guess.ts';
import { Job, type Ports } from './toolkit/job.ts';
import { attributed, blankRun, servedBy, type Draft } from './toolkit/record.ts';
import { Recorder, type Watch } from './toolkit/recorder.ts';
import type { Choices, Declared } from './toolkit/setting.ts';
import type { Strategy, Written } from './toolkit/strategy.ts';
import { filesToRead } from './whole/wish.ts';

export interface AskOptions<Own extends Declared = Record<never, never>> extends Watch<Run> {
  /** A listed one by its name, or your own from `defineStrategy`. */
  strategy?: StrategyName | Strategy<string, Own>;
  settings?: Chosen & NoInfer<Choices<Own>>;
  seed?: number;
  /** What the question may be following up: the last turn, or all of them, oldest first. */
  earlier?: Earlier | readonly Earlier[];
  /** Answers from these files alone, by the names that passages give as their `source`. */
  files?: readonly string[];
  /** For the record: the conversation that it belongs to. */
  thread?: string;
  /** For the record: which of the Library's the retriever searches. */
  collection?: Run['collection'];
  /** What `draftFor` gave, for a strategy that `sharesDraft`. The Run counts its tokens and time as its own. */
  from?: Draft;
  /** The `random` trigger's first draw, from 0 to 1, for a caller that deals the draws itself. */
  draw?: number;
  /** Puts chance, at the setting `rate`, in place of the strategy's trigger. All else stays as it is. */
  byChance?: boolean;
}

/**
 * @example
 * const run = await ask('What is the capital of Peru?', { retriever, model, verifier });
 * run.sentences; // [{ text: 'The capital of Peru is Lima.', citations: [1], verdict: 'supported', … }]
 */
export async function ask<Own extends Declared = Record<never, never>>(
  question: string,
  ports: Ports,
  options: AskOptions<Own> = {},
): Promise<Run> {
  const turns = [options.earlier ?? []].flat();
  const toRead =
    options.from || strategyOf(options.strategy ?? DEFAULT_STRATEGY).unaided
      ? []
      : await filesToRead(checkQuestion(question), ports.retriever, options.files, turns);
  const whole = toRead.length > 0 && {
    strategy: (await import('./whole/read.ts')).readingOf(toRead),
  };
  const [strategy, job] = begin(question, ports, { ...(options as AskOptions), ...whole });
  const { recorder } = job;
  const { settings } = recorder.run;
  try {
    if (!whole) await standAlone(job, turns);
    const written = await strategy.run(job, settings);
    if (written === null) {
      job.decline('no-passages');
    } else {
      await takeUp(written, job, ports.verifier, Boolean(settings.decline && !strategy.unaided));
      if (job.guessed && !strategy.mendsGuesses) job.decline('guess');
      else await strategy.revise?.(job, settings);
    }
    await recorder.stage('verify', () => conclude(job));
  } catch (error) {
    await recorder.caughtUp();
    if (!options.signal?.aborted) throw error;
    recorder.set({ stopped: true });
  }
  return recorder.run;
}

/** The passages and first answer alone, for several strategies to start from. It throws on Stop. */
export async function draftFor(
  question: string,
  ports: Ports,
  options: AskOptions = {},
): Promise<Draft> {
  const [, job] = begin(question, ports, options);
  const draft = await job.draft();
  options.signal?.throwIfAborted();
  if (draft && job.read(draft.text).length === 0) throw emptyReply(ports.model);
  const { retrieval, passages, dropped, usage, timings, models, searched, subjects } =
    job.recorder.run;
  const { served } = models;
  const rare = {
    ...(served && { served }),
    ...(searched && { searched }),
    ...(subjects && { subjects }),
  };
  return { retrieval, passages, dropped, draft, usage, timings, ...rare };
}

/** Records the verdicts on the final answer. */
async function conclude(job: Job): Promise<void> {
  const [{ recorder }, { verifier }] = [job, job.ports];
  const { passages } = recorder.run;
  const sentences = await job.check(job.answer);
  const warning = await languageWarning(sentences, passages, verifier);
  const { answered, gaps } = await coverageOf(job, sentences);
  recorder.set({ sentences, answered });
  for (const gap of gaps) recorder.warn(gap);
  if (warning) recorder.warn(warning);
}

/** Makes what was written the answer so far, and if it `mayDecline`, notes whether it seems to be a guess. */
async function takeUp(
  written: Written,
  job: Job,
  { threshold }: Verifier,
  mayDecline: boolean,
): Promise<void> {
  const { recorder } = job;
  // A guess is judged by the verifier's own threshold, whatever support the strategy asks for.
  const verifier = { ...job.ports.verifier, threshold };
  const { unaided, ...reply } =
    typeof written === 'string' ? { text: written, finish: 'stop' as const } : written;
  recorder.set({ draft: recorder.run.draft ?? reply });
  job.adopt(reply);
  job.terms.signal?.throwIfAborted();
  if (job.answer.length === 0) throw emptyReply(job.ports.model);
  job.guessed = await recorder.stage('verify', async () => {
    await recorder.caughtUp();
    return (
      mayDecline && !unaided && isGuess(job.question, job.answer, recorder.run.passages, verifier)
    );
  });
}

function begin(question: string, ports: Ports, options: AskOptions): [Strategy, Job] {
  const { model } = ports;
  const { seed = 0, collection, files, thread, from, signal, draw, byChance } = options;
  const strategy = strategyOf(options.strategy ?? defaultStrategy(options.settings));
  const settings = settingsFor(strategy, options.settings, model);
  const attributes = needsAttributor(strategy);
  if (attributes && !ports.attributor)
    throw new Problem(
      'input',
      `The ${strategy.name} strategy needs a model to look into. Load one.`,
    );
  if (settings.rerank && !ports.reranker)
    throw new Problem('input', 'Reranking needs a cross-encoder. Load one.');

  const reranker = settings.rerank ? ports.reranker : undefined;
  const models = {
    generator: model.id,
    runtime: model.runtime,
    verifier: ports.verifier.id,
    ...(ports.verifier.heads && { heads: ports.verifier.heads.version }),
    ...(attributes && { attributor: attributed(ports.attributor!) }),
    ...(reranker && { reranker: reranker.id }),
  };
  const { served, ...drafted } = from ?? {};
  const head = { question: checkQuestion(question), strategy: strategy.name, seed, settings };
  const run = blankRun({ ...head, models: servedBy(models, served) });
  const recorder = new Recorder(
    {
      ...run,
      ...(collection && { collection }),
      ...(files?.length && { files: [...files] }),
      ...(thread && { thread }),
      ...drafted,
    },
    model,
    options,
  );

  const threshold = strategy.supportNeeded?.(settings) ?? ports.verifier.threshold;
  const verifier = { ...remembering(ports.verifier), threshold };
  const found = reranker ? reranked(ports.retriever, reranker) : ports.retriever;
  const retriever: Retriever = {
    read: found.read?.bind(found),
    search(query, k) {
      // A search for one sentence of the answer has its own subject.
      const earlier =
        query === recorder.run.question
          ? turnsToSearchBy(recorder.run, [options.earlier ?? []].flat())
          : [];
      return found.search(query, k, { files: recorder.run.files, earlier });
    },
  };
  const { sharesDraft, traceInRun } = strategy;
  const terms = { signal, draw, byChance, drafted: Boolean(from && sharesDraft), traceInRun };
  return [strategy, new Job(recorder, { ...ports, retriever, reranker, verifier }, terms)];
}
