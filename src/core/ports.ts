// What the core needs from the outside. Nothing here knows WebLLM, ONNX, the DOM or Node.

import type { Passage } from './passage.ts';

export type { Passage };

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface GenerationRequest {
  messages: Message[];
  /** Text to continue as it stands, in place of `messages`. The reply keeps its special tokens. */
  prompt?: string;
  maxTokens: number;
  /** 0 is greedy. */
  temperature: number;
  seed: number;
  /** The reply ends where this text would begin. */
  stop?: string;
  /** Asks for the Completion's `tokens`. A model that cannot give them throws a Problem. */
  probabilities?: boolean;
}

export interface Choice {
  text: string;
  probability: number;
}

export interface Token extends Choice {
  /** What the model thought likeliest in its place: 5 on WebLLM, and up to 20 elsewhere. */
  likeliest: Choice[];
}

export interface Completion {
  /** `length` is the token limit or the end of the context; `aborted` is the caller's signal. */
  finish: 'stop' | 'length' | 'aborted';
  promptTokens: number;
  completionTokens: number;
  tokens?: Token[];
  /** The model that a server says the reply came from, which may not be the one that was asked for. */
  served?: string;
}

export interface GenerationHooks {
  /** Receives the reply piece by piece. */
  onText(text: string): void;
  /**
   * What `onText` has received is void, and the reply starts again. Some models' thoughts can be told
   * from their answer only once they end.
   */
  onRestart?(): void;
  signal?: AbortSignal;
}

export interface LanguageModel {
  readonly id: string;
  readonly runtime: string;
  /** Prompt and reply together. Infinity where only the server knows. */
  readonly contextTokens: number;
  /** How many passages it can keep apart, if that is fewer than usual. */
  readonly passages?: number;
  /** Whether it can write a long answer, with lists and tables, from rules alone. */
  readonly strong?: boolean;
  /** Whether Self-RAG's reflection tokens are in its vocabulary. Absent if that cannot be seen. */
  readonly reflects?: boolean;
  /** May be an estimate: `generate` throws a `context` Problem if the prompt is too long after all. */
  countTokens(messages: Message[]): Promise<number>;
  /** Aborting is no error: the promise resolves with `aborted`, and the model can be used again. */
  generate(request: GenerationRequest, hooks: GenerationHooks): Promise<Completion>;
}

/** How a model is asked for an answer. src/answer/toolkit/styles.ts has the words. */
export const STYLES = ['brief', 'full'] as const;
export type Style = (typeof STYLES)[number];

export interface Pair {
  evidence: string;
  claim: string;
}

/** Both from 0 to 1. */
export interface Judgement {
  support: number;
  contradiction: number;
}

/** A pair, with what plain comparisons say of it. */
export interface SignalledPair extends Pair {
  /** By name. src/core/verify/signals.ts makes these. */
  signals: Record<string, number>;
  /** For each word of the claim, as spaces part them. */
  wordSignals: number[][];
}

/** Small models that were fitted on top of a verifier's own. Every result is a chance, from 0 to 1. */
export interface Heads {
  /** Changes whenever their weights do. */
  readonly version: string;
  /** `unbacked` has an entry for each word of the claim. */
  weigh(pair: SignalledPair): Promise<Judgement & { unbacked: number[] }>;
  isClaim(sentence: string, signals: Record<string, number>): Promise<number>;
  answers(question: string, answer: string): Promise<number>;
}

export interface Verifier {
  readonly id: string;
  /** A claim with at least this support is supported. */
  readonly threshold: number;
  /** Whether `judge` gives an NLI model's probabilities, which verdicts blend with word overlap. */
  readonly nli?: boolean;
  /** ISO 639-3 codes of the languages that it was trained on. Absent if it reads all alike. */
  readonly languages?: readonly string[];
  /** If present, verdicts come from these, and `threshold` is for their scores. */
  readonly heads?: Heads;
  /** One judgement a pair, in order. Evidence may be of any length. A claim is never cut. */
  judge(pairs: Pair[]): Promise<Judgement[]>;
}

export interface Hit extends Passage {
  score: number;
}

/** One of several things that a query lists. */
export interface Subject {
  name: string;
  /** The query with this one alone. */
  question: string;
  /** The ids of its passages among the hits, best first. None if nothing was found on it. */
  passages: string[];
}

export interface Retrieval {
  /** Best first. Empty when nothing in the collection bears on the query. */
  hits: Hit[];
  /** `given` passages came with the question, as in a benchmark. */
  method: 'keyword' | 'fused' | 'given';
  /** What was searched for, if the query's spelling was put right. */
  searched?: string;
  subjects?: Subject[];
  /** The files that the query names. */
  named?: string[];
}

export interface SearchScope {
  /** Only these files are searched. */
  files?: readonly string[];
  /** What was said before, oldest first. It favours passages that go on with the same subject. */
  earlier?: readonly { question: string; answer: string }[];
}

export interface Retriever {
  search(query: string, k: number, scope?: SearchScope): Promise<Retrieval>;
  /** The names of the files that its passages come from. Without this and `read`, no file can be read whole. */
  files?(): Promise<string[]>;
  /** Every passage of these files, in order. */
  read?(files: readonly string[]): Promise<Passage[]>;
}

export interface Reranker {
  readonly id: string;
  /** How well each passage answers the query, from 0 to 1. */
  score(query: string, passages: Pick<Passage, 'title' | 'text'>[]): Promise<number[]>;
}

export interface Embedder {
  readonly id: string;
  /** Unit vectors, one a text. */
  embed(texts: string[]): Promise<Float32Array[]>;
}

export const METHODS = ['gradient', 'attnlrp', 'ablation'] as const;
export type Method = (typeof METHODS)[number];

/** The words around the passages and the question, when an answer is asked for. */
export interface DraftWording {
  system: string;
  examples: { question: string; passages: Pick<Passage, 'title' | 'text'>[]; answer: string }[];
  /** It follows the question. */
  reminder: string;
}

export interface AttributionRequest {
  question: string;
  passages: readonly Pick<Passage, 'title' | 'text'>[];
  sentences: readonly { text: string; citations: number[] }[];
  method: Method;
  /** Of the prompt that the answer was written from. `brief` unless it is given. */
  style?: Style;
  /** What of that prompt was replaced. */
  prompts?: Partial<DraftWording>;
  /** Whether the writer gave these very words in reply to this question and these passages. */
  verbatim?: boolean;
}

/** A word of a passage's title or text. */
export interface Word {
  /** From 1. */
  passage: number;
  part: 'title' | 'text';
  start: number;
  end: number;
}

export interface Attribution {
  method: Method;
  /** The model that was looked into. */
  model: string;
  runtime: string;
  /** Whether that is another model than the writer. */
  standIn: boolean;
  /** The mean over the answer's tokens. */
  logProbability: number;
  /** False if that is too low for the scores to explain anything. There are then no words. */
  plausible: boolean;
  /** Empty for a method that scores whole passages. */
  words: Word[];
  /** For each sentence, a score a passage and a score a word. Higher is more relied on. */
  sentences: { passages: number[]; words: number[] }[];
}

export interface Headway {
  /** From 0 to 1. */
  done: number;
  msLeft: number;
}

export interface AttributionHooks {
  onProgress?(headway: Headway): void;
  /** Aborting rejects the promise. The attributor can be used again. */
  signal?: AbortSignal;
}

export interface Attributor {
  readonly id: string;
  /** Whether another model wrote the answers that this one explains. */
  readonly standIn: boolean;
  /** Milliseconds, roughly. Like `attribute`, it throws a `context` Problem if there is too much text. */
  estimate(request: AttributionRequest): Promise<number>;
  attribute(request: AttributionRequest, hooks?: AttributionHooks): Promise<Attribution>;
}
