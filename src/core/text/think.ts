// Removes a reasoning model's thoughts from its reply, whole or as it streams.

import { overlapAtEnd } from './stop.ts';

/** How families of models open and close their thoughts. */
const TAGS = [
  ['<think>', '</think>'],
  ['<thinking>', '</thinking>'],
  ['<seed:think>', '</seed:think>'],
  ['[THINK]', '[/THINK]'],
  ['◁think▷', '◁/think▷'],
  ['<|channel>thought', '<channel|>'],
  ['<|channel|>analysis<|message|>', '<|channel|>final<|message|>'],
] as const;
const OPENING: readonly string[] = TAGS.map(([open]) => open);
const ALL: readonly string[] = TAGS.flat();
const ANY_TAG = new RegExp(`(${ALL.map((tag) => tag.replace(/[[\]|]/g, '\\$&')).join('|')})`);

/**
 * Feed it the reply in pieces of any size; `text` does not depend on where they were cut.
 * A block that never closes is dropped to the end, and so is white space before the first word.
 */
export class ThinkFilter {
  /**
   * The reply so far, without thoughts. It only grows, but for one case. Some chat templates put the
   * opening tag in the prompt, so a first tag that closes shows that all before it was thought.
   */
  text = '';
  /** Undefined until a tag has come. */
  firstTag?: 'opening' | 'closing';
  thinking = false;
  /** Whether any thought had words in it. Turning thinking off often leaves an empty block. */
  hadThought = false;
  #held = '';

  push(piece: string): void {
    const parts = (this.#held + piece).split(ANY_TAG);
    const last = parts.pop()!;
    const kept = last.length - Math.max(...ALL.map((tag) => overlapAtEnd(last, tag)));
    this.#held = last.slice(kept);
    for (const part of [...parts, last.slice(0, kept)]) this.#pass(part);
  }

  /** Adds what was held back as a possible tag, unless the reply was plainly cut off inside one. */
  end(): void {
    if (this.#held.length < 3) this.#pass(this.#held);
    this.#held = '';
  }

  #pass(part: string): void {
    if (ALL.includes(part)) {
      this.thinking = OPENING.includes(part);
      if (!this.firstTag && !this.thinking) [this.hadThought, this.text] = [this.text !== '', ''];
      this.firstTag ??= this.thinking ? 'opening' : 'closing';
    } else if (this.thinking) {
      this.hadThought ||= part.trim() !== '';
    } else {
      this.text += this.text ? part : part.trimStart();
    }
  }
}

export function stripThinking(text: string): string {
  const filter = new ThinkFilter();
  filter.push(text);
  filter.end();
  return filter.text;
}
