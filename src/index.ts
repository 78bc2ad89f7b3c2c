// The package's core, for any JavaScript runtime. It loads no model: `citeloop/node` does that.
// docs/using/package.md describes it.

import { Problem } from './core/errors.ts';
import type { Passage, Verifier } from './core/ports.ts';
import { checkAnswer, sentencesOfAnswer } from './core/report/answer.ts';
import { checkClaims } from './core/report/check.ts';
import type { CheckOptions, Draft } from './core/report/given.ts';
import type { Report } from './core/report/model.ts';
import { prepare } from './core/report/prepare.ts';
import { Sources as Supplied } from './core/report/sources.ts';
import { byDocument, inOrder } from './core/report/supplied.ts';
import { writeMarkdown } from './core/report/write/markdown.ts';
import { isAnswered } from './core/verify/answered.ts';
import type { CheckedSentence } from './core/verify/verdicts.ts';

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
  SearchScope,
  Verifier,
} from './core/ports.ts';
export type { Block, Read as ReadDocument } from './core/documents/blocks.ts';
export { summaryOf } from './core/report/describe.ts';
export {
  acceptAll,
  sentencesIn,
  type Claim,
  type Finding,
  type Report,
} from './core/report/model.ts';
export type { Draft } from './core/report/given.ts';
export { csvOf } from './core/report/write/csv.ts';
export { htmlOf } from './core/report/write/html.ts';
export { writeMarkdown } from './core/report/write/markdown.ts';
export { Search } from './core/retrieval/search.ts';
export { ask, type AskOptions } from './answer/ask.ts';
export { fillTable, tableOf, type AnswerTable, type Cell } from './answer/table/table.ts';
export { tableAsCsv, tableAsHtml } from './answer/table/write.ts';
export type { Job, Ports } from './answer/toolkit/job.ts';
export { refineWhen, revisionSettings, type Trigger } from './answer/toolkit/refine.ts';
export { readScores } from './answer/toolkit/triggers.ts';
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

function passageOf(source: Sources[number], i: number, id: string): Passage {
  const given = typeof source === 'string' ? { text: source } : source;
  if (typeof given?.text !== 'string')
    throw new Problem('input', `Source ${i + 1} has no text. Give it a "text" field.`);
  return { ...given, id: given.id ?? id, title: given.title ?? '' };
}

function passagesOf(answer: string, sources: Sources): Passage[] {
  if (typeof answer !== 'string' || !Array.isArray(sources))
    throw new Problem('input', 'Give the answer as text, and then a list of its sources.');
  return (sources as Sources).map((source, i) => passageOf(source, i, String(i + 1)));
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
  { question, signal }: Pick<CheckOptions, 'question' | 'signal'> = {},
): Promise<CheckedSentence[]> {
  const options = { question, signal, suggests: false };
  return sentencesOfAnswer(
    await checkAnswer(answer, passagesOf(answer, sources), verifier, options),
  );
}

/** Corrects, trims and adds citations, with no language model. What stays unsupported keeps its verdict. */
export async function repair(
  answer: string,
  sources: Sources,
  verifier: Verifier,
  options: Pick<CheckOptions, 'question' | 'retriever' | 'signal'> = {},
): Promise<Repaired> {
  const report = await checkAnswer(answer, passagesOf(answer, sources), verifier, options);
  return {
    answer: writeMarkdown(report),
    sentences: sentencesOfAnswer(report),
    sources: report.passages,
  };
}

/**
 * Checks a whole report against its sources. Each source is a document that was read, or a text.
 *
 * @example
 * const source = await readDocument(bytes, 'annual.pdf');
 * const report = await checkReport('Sales rose 4% (annual.pdf, p. 3).', [source], verifier);
 * summaryOf(report); // '1 of 1 claim supported'
 */
export async function checkReport(
  report: string | Draft,
  sources: readonly (Sources[number] | { passages: readonly Passage[] })[],
  verifier: Verifier,
  options: Pick<CheckOptions, 'signal' | 'onFinding'> = {},
): Promise<Report> {
  const draft = typeof report === 'string' ? { markdown: report } : report;
  if (typeof draft?.markdown !== 'string' || !Array.isArray(sources))
    throw new Problem('input', 'Give the report as text, and then a list of its sources.');
  const passages = (sources as Parameters<typeof checkReport>[1]).flatMap((source, i) =>
    typeof source === 'object' && source && 'passages' in source
      ? source.passages
      : passageOf(source, i, `Source ${i + 1}`),
  );
  return checkClaims(
    prepare(draft, new Supplied(inOrder(byDocument(passages)))),
    verifier,
    options,
  );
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
