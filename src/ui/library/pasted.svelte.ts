// The text that is being pasted into the Library. It is kept until it has been stored.

import * as z from 'zod/mini';
import { parseStored } from '../../core/stored.ts';
import { leavingWarning } from '../../platform/browser/leaving.ts';
import { readItem, writeItem } from '../../platform/browser/web-storage.ts';
import type { Picked } from './importing.svelte.ts';

const KEY = 'citeloop.pasted';

const Draft = z.object({
  version: z._default(z.literal(1), 1),
  title: z._default(z.string(), ''),
  text: z._default(z.string(), ''),
});

const warnOfLeaving = leavingWarning();

export class Pasted {
  #draft = $state.raw(parseStored(Draft, readItem('localStorage', KEY)));
  open: boolean = $state(this.#draft.text !== '');

  get title(): string {
    return this.#draft.title;
  }

  get text(): string {
    return this.#draft.text;
  }

  change(changes: { title?: string; text?: string }): void {
    this.#draft = { ...this.#draft, ...changes };
    const kept = writeItem('localStorage', KEY, this.text ? JSON.stringify(this.#draft) : null);
    warnOfLeaving(!kept && this.text !== '');
  }

  /** With no title it is named by its first words, and by the time. */
  asFile(): Picked {
    const { title, text } = this;
    const when = new Date().toLocaleString('sv').replaceAll(':', '.');
    const stem = (title.trim() || text.trim().slice(0, 60).split(/\s+/, 6).join(' ')).replace(
      /[/\\\p{Cc}]/gu,
      '-',
    );
    return {
      name: title.trim() ? `${stem}.txt` : `Pasted ${when}/${stem}.txt`,
      file: new Blob([text]),
      onStored: () => {
        // Anything typed since is a new text.
        if (this.text !== text) return;
        this.change({ title: '', text: '' });
        this.open = false;
      },
    };
  }
}
