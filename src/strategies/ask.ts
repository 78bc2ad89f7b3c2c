// Answers one question: retrieve, draft, refine if a trigger says so, verify.

import { isProblem, Problem } from '../errors.ts';
import type { Hit, LanguageModel, Retriever, Verifier } from '../ports.ts';
import { readAnswer, writeAnswer, type CitedSentence } from '../text/answer.ts';
import { declines, makesClaim } from '../verify/claims.ts';
import { languageWarning } from '../verify/language.ts';
import { remembering } from '../verify/remember.ts';
import { checkSentences, type CheckedSentence } from '../verify/verdicts.ts';
import { mend } from './auto.ts';
import { fitPassages } from './context.ts';
import { earlyChecks } from './early.ts';
import { isGuess, wasCorrected } from './guess.ts';
import { draftPrompt, NO_ANSWER } from './prompts.ts';
import { Recorder, type Watch } from './recorder.ts';
import { refine } from './refine.ts';
import { blankRun, type Reply, type Run } from './run.ts';
import {
  checkQuestion,
  defaultStrategy,
  settingsFor,
  STRATEGIES,
  type Settings,
  type StrategyName,
} from './settings.ts';

export interface Ports {
  retriever: Retriever;
  model: LanguageModel;
  verifier: Verifier;
}

export interface AskOptions extends Watch {
  strategy?: StrategyName;
  settings?: Partial<Settings>;
  seed?: number;
}

/** Where the model's count was only an estimate, drops the last passage until the prompt fits. */
async function writeDraft(
  recorder: Recorder,
  model: LanguageModel,
  hits: Hit[],
  onText?: (soFar: string) => void,
): Promise<Reply> {
  const { question, settings } = recorder.run;
  let passages = await fitPassages(question, hits, model, settings.max_tokens);
  for (; passages.length > 0; passages = passages.slice(0, -1)) {
    const dropped = hits.filter((hit) => !passages.includes(hit));
    recorder.set({ passages, dropped: dropped.map(({ id, title }) => ({ id, title })) });
    try {
      const messages = draftPrompt(question, passages);
      return await recorder.write({ messages, maxTokens: settings.max_tokens }, onText);
    } catch (error) {
      if (!isProblem(error, 'context')) throw error;
    }
  }
  throw new Problem(
    'context',
    `None of the passages found fits the context of ${model.id}. ` +
      'Use shorter passages, a lower limit on the reply, or a model with a longer context.',
  );
}

/**
 * @example
 * const run = await ask('What is the capital of Peru?', { retriever, model, verifier });
 * run.sentences; // [{ text: 'The capital of Peru is Lima.', citations: [1], verdict: 'supported', … }]
 */
export async function ask(question: string, ports: Ports, options: AskOptions = {}): Promise<Run> {
  const { strategy = defaultStrategy(options.settings), seed = 0, signal } = options;
  const { retriever, model } = ports;
  const verifier = remembering(ports.verifier);
  const settings = settingsFor(strategy, {
    ...options.settings,
    k: options.settings?.k ?? model.passages,
  });
  const models = { generator: model.id, runtime: model.runtime, verifier: verifier.id };
  const run = blankRun({ question: checkQuestion(question), strategy, seed, settings, models });
  const recorder = new Recorder(run, model, options);

  const read = (text: string): CitedSentence[] => readAnswer(text, recorder.run.passages.length);
  const check = (sentences: CitedSentence[]): Promise<CheckedSentence[]> =>
    checkSentences(sentences, recorder.run.passages, verifier, signal, run.question);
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
    const { hits, method } = await recorder.stage('retrieve', () =>
      retriever.search(run.question, settings.k),
    );
    recorder.set({ retrieval: method, passages: hits });
    if (hits.length === 0) {
      adopt(declined, 'no-passages');
    } else {
      const draft = await recorder.stage('draft', () =>
        writeDraft(recorder, model, hits, early?.feed),
      );
      recorder.set({ draft });
      adopt(draft);
      signal?.throwIfAborted();
      if (answer.length === 0) {
        throw new Problem(
          'model',
          `${model.id} gave an empty reply. If it is a reasoning model, turn its thinking off or ` +
            'raise the limit on the reply; otherwise try another model.',
        );
      }
      const guessed = await recorder.stage('verify', async () => {
        await early?.settled();
        return isGuess(run.question, answer, recorder.run.passages, verifier);
      });
      if (strategy === 'auto') {
        const mended = await mend(answer, { recorder, retriever, verifier, signal });
        const rescued = guessed && (await wasCorrected(recorder.run.edits ?? [], verifier));
        const emptied =
          mended.length < answer.length && mended.every((s) => s.verdict === 'no-claim');
        if (guessed && !rescued) adopt(declined, 'guess');
        else if (emptied) adopt(declined, 'unsupported');
        else answer = mended;
      } else if (guessed) {
        adopt(declined, 'guess');
      } else {
        const { trigger } = STRATEGIES[strategy];
        await refine(draft, { recorder, trigger, verifier, check, adopt });
      }
    }
    const sentences = await recorder.stage('verify', () => check(answer));
    const warning = await languageWarning(sentences, recorder.run.passages, verifier);
    recorder.set({
      sentences,
      warnings: [...recorder.run.warnings, ...(warning ? [warning] : [])],
    });
  } catch (error) {
    await early?.settled();
    if (!signal?.aborted) throw error;
    recorder.set({ stopped: true });
  }
  return recorder.run;
}
