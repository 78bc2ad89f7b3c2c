// The one worker that Check's form and its findings share. It starts on first use, and again if it has ended.

import type { CheckApi } from '../../../workers/check.ts';
import CheckWorker from '../../../workers/check.ts?worker';
import { Connection } from '../../platform/browser/rpc.ts';

export class CheckConnection {
  #worker?: Connection<CheckApi>;

  get worker(): Connection<CheckApi> {
    if (!this.#worker || this.#worker.ended) this.#worker = new Connection(new CheckWorker());
    return this.#worker;
  }

  end(): void {
    this.#worker?.end();
  }
}
