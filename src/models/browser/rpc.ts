// Calls between the page and its workers: Comlink, plus what it leaves out.

import { transferHandlers, wrap, type Remote } from 'comlink';
import { messageOf, Problem, type ProblemKind } from '../../errors.ts';

// A Problem must arrive as a Problem, with its kind.
const thrown = transferHandlers.get('throw')!;
transferHandlers.set('throw', {
  canHandle: (value): value is unknown => thrown.canHandle(value),
  serialize(wrapper) {
    const { value } = wrapper as { value: unknown };
    return [{ kind: value instanceof Problem ? value.kind : null, message: messageOf(value) }, []];
  },
  deserialize(sent) {
    const { kind, message } = sent as { kind: ProblemKind | null; message: string };
    throw kind ? new Problem(kind, message) : new Error(message);
  },
});

export { expose, proxy } from 'comlink';

/** A worker whose calls fail, rather than hang, when it crashes or is ended. */
export class Connection<Api> {
  readonly #remote: Remote<Api>;
  readonly #waiting = new Set<(reason: Error) => void>();
  #ended?: Error;

  constructor(private readonly worker: Worker) {
    this.#remote = wrap<Api>(worker);
    worker.addEventListener('error', ({ message }) => {
      const cause = message || 'its code could not be loaded';
      this.end(new Problem('device', `A background task stopped (${cause}). Try again.`));
    });
  }

  get ended(): boolean {
    return this.#ended !== undefined;
  }

  call<T>(act: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    if (this.#ended) return Promise.reject(this.#ended);
    return new Promise<T>((resolve, reject) => {
      this.#waiting.add(reject);
      act(this.#remote)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** Ends the worker, and with it any download, and frees its memory. */
  end(reason: Error = new DOMException('Stopped', 'AbortError')): void {
    this.#ended ??= reason;
    this.worker.terminate();
    for (const reject of this.#waiting) reject(reason);
  }
}
