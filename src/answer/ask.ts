// Answers one question: retrieve, draft, refine if a trigger says so, verify.

import { Problem } from '../core/errors.ts';
import type {
  Attribution,
  Attributor,
  LanguageModel,
  Reranker,
  Retriever,
  Verifier,
} from '../core/ports.ts';
import { reranked } from '../core/retrieval/rerank.ts';
import { readAnswer, writeAnswer, type CitedSentence } from '../core/text/answer.ts';
import { declines, makesClaim } from '../core/verify/claims.ts';
import { languageWarning } from '../core/verify/language.ts';
import { remembering } from '../core/verify/remember.ts';
import { checkSentences, type CheckedSentence } from '../core/verify/verdicts.ts';
import { standAlone, type Earlier } from './follow-up.ts';
import { attributed, blankRun, servedBy, type Draft, type Reply, type Run } from './run.ts';
import {
  checkQuestion,
  defaultStrategy,
  hasOwnLoop,
  settingsFor,
  STRATEGIES,
  type Chosen,
  type LoopName,
  type StrategyName,
} from './settings.ts';
import { earlyChecks } from './strategies/auto/early.ts';
import { mend } from './strategies/auto/mend.ts';
import { bestOfN } from './strategies/best-of-n.ts';
import { crag } from './strategies/crag.ts';
import { flare } from './strategies/flare.ts';
import { selfRag } from './strategies/self-rag/search.ts';
import { emptyReply, recordDraft } from './toolkit/draft.ts';
import { isGuess, wasCorrected } from './toolkit/guess.ts';
import type { Loop } from './toolkit/loop.ts';
import { NO_ANSWER } from './toolkit/prompts.ts';
import { Recorder, type Watch } from './toolkit/recorder.ts';
import { refine } from './toolkit/refine.ts';
import { requestFor } from './toolkit/reliance.ts';

const LOOPS: Record<LoopName, Loop> = { 'self-rag': selfRag, flare, crag, 'best-of-n': bestOfN };

export interface Ports {
  retriever: Retriever;
  model: LanguageModel;
  verifier: Verifier;
  /** For the `attribution` strategy. */
  attributor?: Attributor;
  /** For the `rerank` setting. */
  reranker?: Reranker;
}

export interface AskOptions extends Watch {
  strategy?: StrategyName;
  settings?: Chosen;
  seed?: number;
  /** What the question may be following up. */
  earlier?: Earlier;
  /** For the record: which of the Library's the retriever searches. */
  collection?: Run['collection'];
  /** What `draftFor` gave, for a strategy that `sharesDraft`. The Run counts its tokens and time as its own. */
  from?: Draft;
  /** The `random` trigger's first draw, from 0 to 1, for a caller that deals the draws itself. */
  draw?: number;
}

function begin(
  question: string,
  { model, verifier, attributor, reranker }: Ports,
  options: AskOptions,
): Recorder {
  const { strategy = defaultStrategy(options.settings), seed = 0 } = options;
  const settings = settingsFor(strategy, options.settings, model);
  if (settings.method && !attributor) {
    throw new Problem('input', 'The attribution strategy needs a model to look into. Load one.');
  }
  if (settings.rerank && !reranker) {
    throw new Problem('input', 'Reranking needs a cross-encoder. Load one.');
  }
  const models = {
    generator: model.id,
    runtime: model.runtime,
    verifier: verifier.id,
    ...(settings.method && { attributor: attributed(attributor!) }),
    ...(settings.rerank && { reranker: reranker!.id }),
  };
  const { served, ...from } = options.from ?? {};
  const run = blankRun({
    question: checkQuestion(question),
    strategy,
    seed,
    settings,
    models: servedBy(models, served),
  });
  return new Recorder(
    { ...run, ...(options.collection && { collection: options.collection }), ...from },
    model,
    options,
  );
}

function searching(
  { retriever, reranker }: Ports,
  { settings }: Run,
): Pick<Ports, 'retriever' | 'reranker'> {
  return settings.rerank ? { retriever: reranked(retriever, reranker!), reranker } : { retriever };
}

/** Whether it starts from the draft that `baseline` would give. */
export function sharesDraft(strategy: StrategyName): boolean {
  return strategy === 'best-of-n' || !hasOwnLoop(strategy);
}

/** The passages and first answer alone, for several strategies to start from. It throws on Stop. */
export async function draftFor(
  question: string,
  ports: Ports,
  options: AskOptions = {},
): Promise<Draft> {
  const recorder = begin(question, ports, options);
  await recordDraft(recorder, { ...ports, ...searching(ports, recorder.run) });
  options.signal?.throwIfAborted();
  const { retrieval, passages, dropped, draft, usage, timings, models } = recorder.run;
  if (draft && readAnswer(draft.text, 0).length === 0) throw emptyReply(ports.model);
  const { served } = models;
  return { retrieval, passages, dropped, draft, usage, timings, ...(served && { served }) };
}

/**
 * @example
 * const run = await ask('What is the capital of Peru?', { retriever, model, verifier });
 * run.sentences; // [{ text: 'The capital of Peru is Lima.', citations: [1], verdict: 'supported', … }]
 */
export async function ask(question: string, ports: Ports, options: AskOptions = {}): Promise<Run> {
  const { strategy = defaultStrategy(options.settings), signal } = options;
  const { model } = ports;
  const recorder = begin(question, ports, options);
  const { run } = recorder;
  const { retriever, reranker } = searching(ports, run);
  const usual = remembering(ports.verifier);
  const own = STRATEGIES[strategy].trigger === 'nli' ? run.settings.threshold : undefined;
  const verifier = { ...usual, threshold: own ?? usual.threshold };

  const read = (text: string): CitedSentence[] => readAnswer(text, recorder.run.passages.length);
  const check = (sentences: CitedSentence[]): Promise<CheckedSentence[]> =>
    checkSentences(sentences, recorder.run.passages, verifier, signal, recorder.run.question);
  const attribute = (sentences: CitedSentence[]): Promise<Attribution> =>
    ports.attributor!.attribute(requestFor(recorder.run, sentences, run.settings.method!), {
      signal,
      onProgress: (headway) => recorder.showHeadway(headway),
    });
  let answer: CitedSentence[] = [];
  const adopt = ({ text, finish }: Reply, reason: Run['abstention'] = 'model'): void => {
    answer = read(text);
    const abstained =
      answer.some((s) => declines(s.text)) && !answer.some((s) => makesClaim(s.text));
    recorder.set({
      answer: writeAnswer(answer),
      truncated: finish === 'length',
      abstained,
      abstention: abstained ? reason : null,
    });
  };
  const declined: Reply = { text: NO_ANSWER, finish: 'stop' };
  const early = strategy === 'auto' ? earlyChecks(recorder, verifier, signal) : undefined;

  try {
    if (options.earlier) await standAlone(recorder, options.earlier);
    const job = { recorder, retriever, reranker, model, verifier, signal };
    const loop = hasOwnLoop(strategy) && LOOPS[strategy];
    if (!loop && !options.from)
      await recordDraft(recorder, job, (request) => recorder.write(request, early?.feed));
    const draft = loop ? await loop(job) : recorder.run.draft;
    if (!draft) {
      adopt(declined, 'no-passages');
    } else {
      adopt(draft);
      signal?.throwIfAborted();
      if (answer.length === 0) throw emptyReply(model);
      const guessed = await recorder.stage('verify', async () => {
        await early?.settled();
        // Self-RAG may choose to write from memory, and the Run then says so.
        const unaided = recorder.run.segments?.every(({ passage }) => passage === null);
        return !unaided && isGuess(recorder.run.question, answer, recorder.run.passages, usual);
      });
      if (strategy === 'auto') {
        const mended = await mend(answer, job);
        const rescued = guessed && (await wasCorrected(recorder.run, verifier));
        const emptied =
          mended.length < answer.length && mended.every((s) => s.verdict === 'no-claim');
        if (guessed && !rescued) adopt(declined, 'guess');
        else if (emptied) adopt(declined, 'unsupported');
        else answer = mended;
      } else if (guessed) {
        adopt(declined, 'guess');
      } else if (!loop) {
        const { trigger } = STRATEGIES[strategy];
        await refine(draft, {
          recorder,
          trigger,
          verifier,
          check,
          attribute,
          adopt,
          draw: options.draw,
        });
      }
    }
    const sentences = await recorder.stage('verify', () => check(answer));
    const warning = await languageWarning(sentences, recorder.run.passages, verifier);
    recorder.set({ sentences });
    if (warning) recorder.warn(warning);
  } catch (error) {
    await early?.settled();
    if (!signal?.aborted) throw error;
    recorder.set({ stopped: true });
  }
  return recorder.run;
}
