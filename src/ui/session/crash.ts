// Notices that a tab died at work, as it does when a model takes all of its memory.

import { readItem, writeItem } from '../../platform/browser/web-storage.ts';

/** The question is for this tab alone. The writer is for any, since people close a tab that has crashed. */
const QUESTION = 'citeloop.answering';
const WRITER = 'citeloop.writing';

export class CrashWatch {
  /** The question that was being answered when the page last died. */
  readonly interrupted = readItem('sessionStorage', QUESTION);
  /** Set while this tab has a writer at work. The lock tells other tabs that it is still alive. */
  #writing?: Promise<() => void>;

  constructor() {
    this.noteAnswering(null);
    // A page that is left or reloaded gets to say so, and one that crashes does not.
    addEventListener('pagehide', () => {
      this.noteAnswering(null);
      this.noteWritingOver();
    });
  }

  /** Null when the work ends, however it ends. */
  noteAnswering(question: string | null): void {
    writeItem('sessionStorage', QUESTION, question);
  }

  noteWriting(id: string): void {
    this.#writing ??= new Promise((locked) => {
      const hold = (): Promise<void> => new Promise((release) => locked(release));
      navigator.locks?.request(WRITER, { mode: 'shared' }, hold).catch(() => undefined);
    });
    writeItem('localStorage', WRITER, id);
  }

  noteWritingOver(): void {
    if (this.#writing) writeItem('localStorage', WRITER, null);
    void this.#writing?.then((release) => release());
    this.#writing = undefined;
  }

  /** The id of the writer under which a tab died. It is given once. */
  async crashedWriter(): Promise<string | null> {
    const { held = [] } = (await navigator.locks?.query().catch(() => undefined)) ?? {};
    if (held.some(({ name }) => name === WRITER)) return null;
    const id = readItem('localStorage', WRITER);
    writeItem('localStorage', WRITER, null);
    return id;
  }
}
