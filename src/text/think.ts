// Removes a reasoning model's <think> blocks from its reply, whole or as it streams.

const OPEN = '<think>';
const CLOSE = '</think>';

/** How many characters at the end of the text could be the start of a tag. */
function partialTagLength(text: string): number {
  const tail = text.slice(Math.max(text.lastIndexOf('<'), 0));
  return tail && (OPEN.startsWith(tail) || CLOSE.startsWith(tail)) ? tail.length : 0;
}

/**
 * Feed it the reply in pieces of any size; what comes out does not depend on where they were cut.
 * A block that never closes is dropped to the end, and so is white space before the first word.
 */
export class ThinkFilter {
  #held = '';
  #thinking = false;
  #started = false;

  push(piece: string): string {
    const parts = (this.#held + piece).split(/(<\/?think>)/);
    const last = parts.pop()!;
    const kept = last.length - partialTagLength(last);
    this.#held = last.slice(kept);
    return [...parts, last.slice(0, kept)].map((part) => this.#pass(part)).join('');
  }

  /** What was held back as a possible tag, unless the reply was plainly cut off inside one. */
  end(): string {
    return this.#held.length < 3 ? this.#pass(this.#held) : '';
  }

  #pass(part: string): string {
    if (part === OPEN || part === CLOSE) {
      this.#thinking = part === OPEN;
      return '';
    }
    if (this.#thinking) return '';
    const shown = this.#started ? part : part.trimStart();
    this.#started ||= shown !== '';
    return shown;
  }
}

export function stripThinking(text: string): string {
  // Some chat templates put the opening tag in the prompt, so that the reply only closes it.
  const close = text.indexOf(CLOSE);
  const opened = close < 0 || text.lastIndexOf(OPEN, close) >= 0;
  const filter = new ThinkFilter();
  return filter.push(opened ? text : OPEN + text) + filter.end();
}
