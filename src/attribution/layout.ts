// Lays an answer out after the prompt that a draft is written from, and finds the tokens of each
// passage, word and sentence.

import { draftPrompt, inert, passageBlock, quotedParts } from '../answer/toolkit/prompts.ts';
import { Problem } from '../core/errors.ts';
import type { AttributionRequest, Word } from '../core/ports.ts';
import { wording, writeAnswer, writeSentence } from '../core/text/answer.ts';
import type { Span } from '../core/text/sentences.ts';
import { count } from '../core/text/units.ts';
import type { Source } from '../core/verify/evidence.ts';
import type { Sequence } from './engine/passes.ts';
import type { Encoder } from './tokenizer.ts';

export interface Layout extends Sequence {
  /** Each passage's tokens, with the blank line after it. */
  passages: Span[];
  words: (Word & { tokens: Span })[];
}

/** For an answer that comes without one. */
const SOME_QUESTION = 'What do the passages say?';
/** No text has this many characters a token, so more can be refused unread. */
const MOST_CHARACTERS_A_TOKEN = 12;
const BLANK_LINE = '\n\n';
const LETTER = /[\p{L}\p{N}]/gu;
const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

/** Qwen3's tokenizer would compose accents itself, and SmolLM2's has no token for some control codes. */
function spellable(text: string): string {
  return text.normalize('NFC').replace(/[^\P{Cc}\n]|[\u{40000}-\u{dffff}]/gu, ' ');
}

/** Where each letter and digit of the passage lies in its block, leaving out the citation markers. */
function lettersIn(block: string, parts: readonly string[], number: number): number[] {
  let at = 0;
  return parts.flatMap((part, i) => {
    const start = block.indexOf(part, at);
    // The first part is the title, which has no marker after it.
    at = start + (i === 0 ? part : writeSentence({ text: part, citations: [number] })).length;
    return [...part.matchAll(LETTER)].map(({ index }) => start + index);
  });
}

/** Node 20 gives each segment its own copy of the whole text, which must not be kept. */
function segments(text: string): { segment: string; index: number }[] {
  return Array.from(segmenter.segment(text), ({ segment, index }) => ({ segment, index }));
}

/** The prompt changes spaces and brackets, so words are found by counting letters. */
function wordsOf(
  source: Source,
  passage: number,
  letters: readonly number[],
): (Word & { first: number; last: number })[] {
  let seen = 0;
  return (['title', 'text'] as const).flatMap((part) =>
    segments(source[part]).flatMap(({ segment, index }) => {
      const length = spellable(segment).match(LETTER)?.length ?? 0;
      const [first, last] = [letters[seen], letters[(seen += length) - 1]];
      if (length === 0 || first === undefined || last === undefined) return [];
      return [{ passage, part, start: index, end: index + segment.length, first, last }];
    }),
  );
}

/** Finds the tokens that spell the characters from `first` to `last`, inclusive. */
function tokenFinder(spans: readonly Span[]): (first: number, last: number) => Span {
  const [opens, closes] = [new Int32Array(spans.at(-1)!.end), new Int32Array(spans.at(-1)!.end)];
  for (const [token, { start, end }] of spans.entries()) closes.fill(token + 1, start, end);
  for (const [token, { start, end }] of [...spans.entries()].reverse())
    opens.fill(token, start, end);
  return (first, last) => ({ start: opens[first]!, end: closes[last]! });
}

function tooLong(size: string, limit: number): Problem {
  return new Problem(
    'context',
    `The passages, the answer and the prompt around them come to ${size}, and attribution reads at ` +
      `most ${count(limit, 'token')}. Use fewer or shorter passages.`,
  );
}

/** There must be a passage and a sentence. */
export function layOut(request: AttributionRequest, encoder: Encoder, limit: number): Layout {
  const characters = [...request.passages, ...request.sentences]
    .map((part) => part.text.length + ('title' in part ? part.title.length : 0))
    .reduce((a, b) => a + b, request.question.length);
  if (characters > MOST_CHARACTERS_A_TOKEN * limit) {
    throw tooLong(count(characters, 'character'), limit);
  }
  const sources = request.passages.map(({ title, text }) => ({
    title: spellable(title),
    text: spellable(text),
  }));
  const sentences = request.sentences.map((s) => ({ ...s, text: inert(spellable(s.text)) }));
  const messages = draftPrompt(
    spellable(request.question).trim() || SOME_QUESTION,
    sources,
    request,
  );
  const prompt = encoder.render(messages);
  const asked = encoder.encode(prompt);
  // Apart, as when it was written: no token spans the prompt and the reply.
  const reply = encoder.encode(writeAnswer(sentences));
  const tokens = [...asked.tokens, ...reply.tokens];
  if (tokens.length > limit) throw tooLong(count(tokens.length, 'token'), limit);

  const shifted = reply.spans.map(({ start, end }) => ({
    start: prompt.length + start,
    end: prompt.length + end,
  }));
  const tokensOf = tokenFinder([...asked.spans, ...shifted]);

  const task = messages.at(-1)!.content;
  const taskAt = prompt.lastIndexOf(task);
  if (taskAt < 0) {
    throw new Problem(
      'model',
      'This model’s chat template alters the prompt. Choose another model.',
    );
  }
  // After a line of heading come the passages, last first.
  let at = taskAt + task.indexOf('\n') + 1;
  const blocks = sources
    .map((source, i) => ({ source, number: i + 1, block: passageBlock(source, i) }))
    .reverse()
    .map(({ source, number, block }) => {
      const start = at;
      at += block.length + BLANK_LINE.length;
      const letters = lettersIn(block, quotedParts(source), number);
      const words = wordsOf(request.passages[number - 1]!, number, letters).map(
        ({ first, last, ...word }) => ({ ...word, tokens: tokensOf(start + first, start + last) }),
      );
      return { span: { start: tokensOf(start, start).start, end: tokensOf(at, at).start }, words };
    })
    .reverse();

  // A citation is left out of its sentence: the model copies the number, whatever it relied on.
  at = prompt.length;
  const claims = sentences.map((sentence) => {
    const start = at;
    at += writeSentence(sentence).length + 1;
    return tokensOf(start, start + Math.max(1, wording(sentence.text).length) - 1);
  });
  return {
    tokens,
    opening: blocks.at(-1)!.span.start,
    sentences: claims,
    passages: blocks.map(({ span }) => span),
    words: blocks.flatMap(({ words }) => words),
  };
}
