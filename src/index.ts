// The package's core, for any JavaScript runtime. It loads no model: `citeloop/node` does that.
// docs/using/package.md describes it.

import { Problem } from './core/errors.ts';
import type { Passage, Verifier } from './core/ports.ts';
import { readAnswer, writeAnswer } from './core/text/answer.ts';
import { isAnswered } from './core/verify/answered.ts';
import { audit, type AuditOptions } from './core/verify/audit.ts';
import { remembering } from './core/verify/remember.ts';
import { withAccepted } from './core/verify/report.ts';
import { checkSentences, type CheckedSentence } from './core/verify/verdicts.ts';

export { Problem, type ProblemKind } from './core/errors.ts';
export { openEndpoint } from './models/endpoint/chat.ts';
export type { EndpointOptions } from './models/endpoint/server.ts';
export type {
  Hit,
  Judgement,
  LanguageModel,
  Pair,
  Passage,
  Retriever,
  Verifier,
} from './core/ports.ts';
export { Search } from './core/retrieval/search.ts';
export { ask, type AskOptions } from './answer/ask.ts';
export type { Job, Ports } from './answer/toolkit/job.ts';
export { amount, oneOf, share, toggle, whole } from './answer/toolkit/setting.ts';
export { defineStrategy, type Strategy, type TraceStep } from './answer/toolkit/strategy.ts';
export { parseRun, type Run } from './answer/run.ts';
export type { StrategyName } from './answer/registry.ts';
export { overlapVerifier } from './core/verify/overlap.ts';
export type { CheckedSentence, Verdict } from './core/verify/verdicts.ts';

/** What `[1]`, `[2]` and so on refer to, in that order. */
export type Sources = readonly (string | (Partial<Passage> & { text: string }))[];

export interface Repaired {
  /** The same words, with the corrected citations. */
  answer: string;
  sentences: CheckedSentence[];
  /** Those given, and after them any that the retriever found. */
  sources: Passage[];
}

function passagesOf(answer: string, sources: Sources): Passage[] {
  if (typeof answer !== 'string' || !Array.isArray(sources))
    throw new Problem('input', 'Give the answer as text, and then a list of its sources.');
  return (sources as Sources).map((source, i) => {
    const given = typeof source === 'string' ? { text: source } : source;
    if (typeof given?.text !== 'string')
      throw new Problem('input', `Source ${i + 1} has no text. Give it a "text" field.`);
    return { ...given, id: given.id ?? String(i + 1), title: given.title ?? '' };
  });
}

/**
 * Gives each sentence of a cited answer its verdict.
 *
 * @example
 * const [first] = await verify('Lima is the capital [1].', ['The capital of Peru is Lima.'], verifier);
 * first.verdict; // 'supported'
 */
export async function verify(
  answer: string,
  sources: Sources,
  verifier: Verifier,
  { question, signal }: Pick<AuditOptions, 'question' | 'signal'> = {},
): Promise<CheckedSentence[]> {
  const passages = passagesOf(answer, sources);
  return checkSentences(
    readAnswer(answer, passages.length),
    passages,
    remembering(verifier),
    signal,
    question,
  );
}

/** Corrects, trims and adds citations, with no language model. What stays unsupported keeps its verdict. */
export async function repair(
  answer: string,
  sources: Sources,
  verifier: Verifier,
  options: Omit<AuditOptions, 'onUpdate'> = {},
): Promise<Repaired> {
  const passages = passagesOf(answer, sources);
  const found = await audit(readAnswer(answer, passages.length), passages, verifier, options);
  const sentences = withAccepted(found.findings, () => true);
  return { answer: writeAnswer(sentences), sentences, sources: found.sources };
}

/**
 * Whether the answer addresses the question, whatever its verdicts. Null if the verifier cannot tell.
 *
 * @example
 * await answered('How tall is it?', 'The dam opened in 1962 [1].', sources, verifier); // false
 */
export async function answered(
  question: string,
  answer: string,
  sources: Sources,
  verifier: Verifier,
): Promise<boolean | null> {
  const sentences = await verify(answer, sources, verifier, { question });
  return isAnswered(question, sentences, passagesOf(answer, sources), verifier);
}
