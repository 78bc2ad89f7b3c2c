// One worker and what it has loaded. Asking for something else replaces it.

import type { Connection } from '../../platform/browser/rpc.ts';

export class Slot<Api, Value> {
  #held?: { key: string; worker: Connection<Api>; value: Promise<Value> };

  constructor(private readonly connect: () => Connection<Api>) {}

  /** Starts a fresh worker unless a live one was started for this key. The signal stops a start. */
  get(
    key: string,
    start: (worker: Connection<Api>) => Promise<Value>,
    signal?: AbortSignal,
  ): Promise<Value> {
    signal?.throwIfAborted();
    if (this.#held?.key === key && !this.#held.worker.ended) return this.#held.value;
    this.release();
    const worker = this.connect();
    const end = (): void => worker.end();
    signal?.addEventListener('abort', end);
    const value = start(worker).finally(() => signal?.removeEventListener('abort', end));
    value.catch(end);
    this.#held = { key, worker, value };
    return value;
  }

  /** Ends the worker; given a model's id, only if its key starts with that. */
  release(id = ''): void {
    if (this.#held?.key.startsWith(id)) this.#held.worker.end();
  }
}
