// Keeps the writer in its worker, and notes what it shows of this device: its speed, and how it fails.

import type { GenerateApi } from '../../../workers/generate.ts';
import { causeOf, Problem } from '../../core/errors.ts';
import { FALLBACK } from '../../models/advice.ts';
import { raisedContext, type ChatModel } from '../../models/catalogue.ts';
import type { LocalModel } from '../../models/speed.ts';
import type { Connection } from '../../platform/browser/rpc.ts';
import type { Session } from './session.ts';
import { Slot } from './slot.ts';
import { connect, startGenerator } from './workers.ts';

export class Writer {
  /** How many requests the endpoint has left unanswered for some time. */
  silent: number = $state(0);
  /** The worker stays, with what it has learned of the server, but the server is asked afresh what it has. */
  readonly #endpoint = new Slot<GenerateApi, Connection<GenerateApi>>(connect.generate);
  readonly #local = new Slot<GenerateApi, LocalModel>(connect.generate);
  /** Whether a self-test has overturned what the loaded model was set up by. */
  #stale = false;
  #failed?: { model: ChatModel; problem: Problem };

  constructor(private readonly session: Session) {}

  /** Null stands for the visitor's endpoint. `context` is what the work needs, if that may be more than usual. */
  load(
    model: ChatModel | null,
    context: number | undefined,
    signal: AbortSignal,
  ): Promise<LocalModel> {
    (model ? this.#endpoint : this.#local).release();
    if (!model) return this.#openEndpoint(signal);
    if (this.#stale) this.#local.release();
    const [contextTokens, variant] = [
      raisedContext(model, context),
      this.session.inventory.variant(model),
    ];
    const start = (worker: Connection<GenerateApi>): Promise<LocalModel> =>
      this.#start(worker, model, contextTokens, signal);
    return this.#local.get(`${model.id} ${variant} ${contextTokens}`, start, signal);
  }

  /** Given a model's id, only if that is the one loaded. */
  release(id?: string): void {
    this.#local.release(id);
  }

  /**
   * If the writer's failure rules out the GPU or its files, has the processor take over, and returns
   * what to tell the visitor.
   */
  fallBack(error: unknown): string | undefined {
    if (!this.#failed || this.#failed.problem !== error) return undefined;
    const { model, problem } = this.#failed;
    const { inventory } = this.session;
    // The fallback itself can be replaced only if this was a published file of it, which is now deleted.
    const replaceable = model !== FALLBACK || problem.kind === 'model';
    if (problem.rulesOut === 'model' && replaceable && !inventory.obstacle(FALLBACK))
      inventory.choose({ chat: FALLBACK.id });
    else if (problem.rulesOut !== 'gpu') return undefined;
    const next = inventory.chat;
    if (!next || inventory.obstacle(next)) return undefined;
    return `${causeOf(problem)} ${next.name} takes over, on the processor.`;
  }

  async #openEndpoint(signal: AbortSignal): Promise<LocalModel> {
    const worker = await this.#endpoint.get(
      'endpoint',
      (started) => Promise.resolve(started),
      signal,
    );
    const end = (): void => {
      worker.end();
      this.silent = 0;
    };
    signal.addEventListener('abort', end);
    const { saved, key } = this.session.preferences;
    const endpoint = { ...saved.endpoint, key };
    return startGenerator(worker, { endpoint }, (news) => {
      if ('silent' in news) this.silent = Math.max(0, this.silent + (news.silent ? 1 : -1));
    }).finally(() => signal.removeEventListener('abort', end));
  }

  async #start(
    worker: Connection<GenerateApi>,
    model: ChatModel,
    contextTokens: number,
    signal: AbortSignal,
  ): Promise<LocalModel> {
    const { inventory, device } = this.session;
    const { loading, supply } = inventory;
    const variant = inventory.variant(model);
    const blame = (error: unknown): never => {
      if (error instanceof Problem) {
        this.#failed = { model, problem: error };
        device.noteFailure(model, error);
        if (error.kind === 'device') delete loading.progress[model.id];
      }
      throw error;
    };
    const started = await loading
      .track(model, signal, (onProgress) => {
        const known = device.measured(model, variant);
        const plan =
          model.runtime === 'webllm'
            ? { webllm: { model, variant, origin: inventory.origin(model), contextTokens }, known }
            : { onnx: inventory.plan({ ...model, contextTokens }), known };
        return startGenerator(worker, plan, (news) => {
          if ('silent' in news) return;
          if (news.stage === 'start' && !worker.ended) device.crashes.noteWriting(model.id);
          onProgress(news);
        });
      })
      .catch(blame);
    // First, or a measurement that changes the advice would change the writer too.
    await supply.lookAtStore();
    device.noteMeasured(model, variant, started.measured);
    this.#stale = false;

    const { generate, compareChunks } = started;
    return {
      ...started,
      generate(request, hooks) {
        device.crashes.noteWriting(model.id);
        return generate(request, hooks).catch(blame);
      },
      ...(compareChunks && {
        compareChunks: async () => {
          const found = await compareChunks().catch(blame);
          device.noteMeasured(model, variant, { chunksAgree: found.agree });
          this.#stale = found.agree !== started.measured?.chunksAgree;
          return found;
        },
      }),
    };
  }
}
