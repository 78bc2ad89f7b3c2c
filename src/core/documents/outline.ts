// Gathers a document's text under its headings, as a reader meets them.

import type { Section } from './chunk.ts';

/** A longer one is a paragraph that someone styled as a heading. */
const MAX_HEADING = 300;

export class Outline {
  readonly #sections: Section[] = [];
  readonly #open: { level: number; text: string }[] = [];
  /** The last heading, until something stands under it. */
  #bare?: { page?: number };
  #current?: Section;

  /** Level 1 is outermost. */
  heading(level: number, text: string, page?: number): void {
    if (!text || text.length > MAX_HEADING) return this.paragraph(text, page);
    this.#close(level);
    this.#open.push({ level, text });
    [this.#bare, this.#current] = [{ page }, undefined];
  }

  paragraph(text: string, page?: number): void {
    if (!text.trim()) return;
    this.#bare = undefined;
    if (!this.#current || this.#current.page !== page) {
      this.#current = { headings: this.#open.map((heading) => heading.text), text: '', page };
      this.#sections.push(this.#current);
    }
    this.#current.text += `${text}\n`;
  }

  sections(): Section[] {
    this.#close(0);
    return this.#sections;
  }

  /** A heading with nothing under it, as on a slide, is kept as text. */
  #close(level: number): void {
    const bare = this.#bare;
    if (bare && this.#open.at(-1)!.level >= level)
      this.paragraph(this.#open.pop()!.text, bare.page);
    while (this.#open.length > 0 && this.#open.at(-1)!.level >= level) this.#open.pop();
  }
}
