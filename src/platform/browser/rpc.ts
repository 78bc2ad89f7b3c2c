// Calls between the page and its workers: Comlink, plus what it leaves out.

import { expose as exposeApi, transferHandlers, wrap, type Remote } from 'comlink';
import { explained, messageOf, missingCode, Problem } from '../../core/errors.ts';
import { shareMemory } from './memory.ts';

// A Problem must arrive as a Problem, with its kind.
const thrown = transferHandlers.get('throw')!;
transferHandlers.set('throw', {
  canHandle: (value): value is unknown => thrown.canHandle(value),
  serialize(wrapper) {
    const value = explained((wrapper as { value: unknown }).value);
    const { kind, rulesOut } = value instanceof Problem ? value : ({} as Partial<Problem>);
    return [{ kind, rulesOut, message: messageOf(value) }, []];
  },
  deserialize(sent) {
    const { kind, rulesOut, message = '' } = sent as Partial<Problem>;
    throw kind ? new Problem(kind, message, rulesOut) : new Error(message);
  },
});

export { proxy } from 'comlink';

/** In a worker: lets the page call these functions. */
export function expose(api: object): void {
  shareMemory(self as unknown as Worker);
  exposeApi(api);
}

/** A worker whose calls fail, rather than hang, when it crashes or is ended. */
export class Connection<Api> {
  readonly #remote: Remote<Api>;
  readonly #waiting = new Set<(reason: Error) => void>();
  readonly #stopSharing: () => void;
  #ended?: Error;

  constructor(private readonly worker: Worker) {
    this.#remote = wrap<Api>(worker);
    this.#stopSharing = shareMemory(worker);
    worker.addEventListener('error', ({ message }) => {
      // With no message, its code never started.
      this.end(
        message
          ? new Problem('device', `A background task stopped (${message}). Try again.`, 'size')
          : missingCode(),
      );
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
    this.#stopSharing();
    this.worker.terminate();
    for (const reject of this.#waiting) reject(reason);
  }
}
