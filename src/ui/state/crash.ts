// Notices that the tab died while answering, as it does when a model takes all of its memory.

const KEY = 'citeloop.answering';

function note(act: (storage: Storage) => string | null | void): string | null {
  try {
    return act(sessionStorage) ?? null;
  } catch {
    return null;
  }
}

/** Null when the work ends, however it ends. */
export function noteAnswering(question: string | null): void {
  note((storage) => (question === null ? storage.removeItem(KEY) : storage.setItem(KEY, question)));
}

/** The question that was being answered when the page last died. */
export const interrupted = note((storage) => storage.getItem(KEY));
noteAnswering(null);
// A page that is left or reloaded gets to say so, and one that crashes does not.
addEventListener('pagehide', () => noteAnswering(null));
