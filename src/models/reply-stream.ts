// Passes a model's reply on as it comes, without its thoughts, and no further than its stop string.

import type { GenerationHooks, Token } from '../core/ports.ts';
import { beforeStop } from '../core/text/stop.ts';
import { ThinkFilter } from '../core/text/think.ts';

export class ReplyStream {
  /** What has been passed on. */
  text = '';
  /** Whether the stop string has come. The adapter should then end the reply. */
  stopped = false;
  /** Those of the reply itself, and not of a thought. */
  tokens: Token[] = [];
  readonly thoughts = new ThinkFilter();

  constructor(
    private readonly hooks: GenerationHooks,
    private readonly stop?: string,
  ) {}

  /** `tokens` are those that make up the piece. */
  push(piece: string, tokens: Token[] = []): void {
    if (this.stopped) return;
    const { thoughts } = this;
    const { firstTag, thinking, text: before } = thoughts;
    thoughts.push(piece);
    if (!firstTag && thoughts.firstTag) this.#forgetThought();
    const inThought = thinking || thoughts.thinking || thoughts.firstTag !== firstTag;
    if (!inThought || (thoughts.text && thoughts.text !== before)) this.tokens.push(...tokens);
    this.#pass(false);
  }

  end(): void {
    if (this.stopped) return;
    this.thoughts.end();
    this.#pass(true);
  }

  /** Tells the caller that what it was given is not the reply after all. */
  takeBack(): void {
    if (this.text) this.hooks.onRestart?.();
    [this.text, this.tokens] = ['', []];
  }

  #forgetThought(): void {
    if (this.thoughts.firstTag === 'closing' || !this.text) this.takeBack();
  }

  #pass(whole: boolean): void {
    const { text, stopped } = beforeStop(this.thoughts.text, this.stop, whole);
    const piece = text.slice(this.text.length);
    [this.text, this.stopped] = [text, stopped];
    if (stopped) this.#cutTokens(this.thoughts.text.length - text.length);
    if (piece && !this.hooks.signal?.aborted) this.hooks.onText(piece);
  }

  /** Takes the stop string, and anything after it, out of the last tokens' text. */
  #cutTokens(length: number): void {
    for (let i = this.tokens.length - 1; i >= 0 && length > 0; i--) {
      const { text } = this.tokens[i]!;
      this.tokens[i] = {
        ...this.tokens[i]!,
        text: text.slice(0, Math.max(0, text.length - length)),
      };
      length -= text.length;
    }
  }
}
