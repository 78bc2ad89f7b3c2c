// Notices that a tab died at work, as it does when a model takes all of its memory.

import { readItem, writeItem } from '../../platform/browser/web-storage.ts';

/** The question is for this tab alone. The writer is for any, since people close a tab that has crashed. */
const QUESTION = 'citeloop.answering';
const WRITER = 'citeloop.writing';

/** Null when the work ends, however it ends. */
export function noteAnswering(question: string | null): void {
  writeItem('sessionStorage', QUESTION, question);
}

/** Set while this tab has a writer at work. The lock tells other tabs that it is still alive. */
let writing: Promise<() => void> | undefined;

export function noteWriting(id: string): void {
  writing ??= new Promise((locked) => {
    const hold = (): Promise<void> => new Promise((release) => locked(release));
    navigator.locks?.request(WRITER, { mode: 'shared' }, hold).catch(() => undefined);
  });
  writeItem('localStorage', WRITER, id);
}

export function noteWritingOver(): void {
  if (writing) writeItem('localStorage', WRITER, null);
  void writing?.then((release) => release());
  writing = undefined;
}

/** The id of the writer under which a tab died. It is given once. */
export async function crashedWriter(): Promise<string | null> {
  const { held = [] } = (await navigator.locks?.query().catch(() => undefined)) ?? {};
  if (held.some(({ name }) => name === WRITER)) return null;
  const id = readItem('localStorage', WRITER);
  writeItem('localStorage', WRITER, null);
  return id;
}

/** The question that was being answered when the page last died. */
export const interrupted = readItem('sessionStorage', QUESTION);
noteAnswering(null);
// A page that is left or reloaded gets to say so, and one that crashes does not.
addEventListener('pagehide', () => {
  noteAnswering(null);
  noteWritingOver();
});
