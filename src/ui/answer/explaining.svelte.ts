// Which sentence is being explained, and the work of explaining it. One job serves a whole answer.

import type { Run } from '../../answer/run.ts';
import { DEFAULT_METHOD, requestFor } from '../../answer/toolkit/reliance.ts';
import { causeOf, isProblem } from '../../core/errors.ts';
import type { Attribution, AttributionRequest, Attributor, Headway } from '../../core/ports.ts';
import { openName, STAND_IN, type ChatModel, type OpenModel } from '../../models/catalogue.ts';
import { ModelJob } from '../session/job.svelte.ts';
import type { Session } from '../session/session.ts';

export interface Selection {
  run: Run;
  /** Null for an endpoint. */
  writer: ChatModel | null;
  /** From 0. */
  sentence: number;
}

/** A job that will take longer waits for the visitor to start it. */
const LONG_MS = 20_000;
const RESULTS_KEPT = 12;

function keyOf(model: string, request: AttributionRequest): string {
  return JSON.stringify([model, request]);
}

export class Explaining {
  selection: Selection | null = $state.raw(null);
  headway: Headway | null = $state.raw(null);
  #results: [key: string, Attribution][] = $state.raw([]);
  #estimate: { key: string; ms: number } | null = $state.raw(null);
  #opener?: HTMLElement;
  readonly job: ModelJob;

  constructor(private readonly session: Session) {
    const { inventory } = session;
    this.job = new ModelJob(session, {
      needs: () => [{ attributor: this.model }],
      fallBack: (error) => {
        const onGpu = inventory.attributorPlan(this.model, false).device === 'webgpu';
        if (!onGpu || !isProblem(error, 'device')) return undefined;
        inventory.attributesOnGpu = false;
        return `${causeOf(error)} The processor takes over.`;
      },
    });
  }

  /** WebLLM's files are read and never fetched here, so a deleted writer needs the stand-in. */
  get model(): OpenModel {
    const { inventory } = this.session;
    const model = inventory.openModel(this.selection?.writer ?? null);
    return model.runtime === 'webllm' && inventory.stored[model.id] !== 'whole' ? STAND_IN : model;
  }

  get #request(): AttributionRequest | null {
    const run = this.selection?.run;
    const { method = DEFAULT_METHOD } = this.session.preferences.saved;
    return run ? requestFor(run, run.sentences, method) : null;
  }

  get #key(): string {
    return this.#request ? keyOf(openName(this.model), this.#request) : '';
  }

  get result(): Attribution | undefined {
    const wanted = this.#key;
    return this.#results.find(([key]) => key === wanted)?.[1];
  }

  /** How long the job would take, once that is known. */
  get estimateMs(): number | undefined {
    return this.#estimate?.key === this.#key ? this.#estimate.ms : undefined;
  }

  /** What this attributor finds can be shown afterwards with no more work. */
  keeping(attributor: Attributor): Attributor {
    return {
      ...attributor,
      attribute: async (request, hooks) => {
        const found = await attributor.attribute(request, hooks);
        const others = this.#results.slice(1 - RESULTS_KEPT);
        this.#results = [...others, [keyOf(attributor.id, request), found]];
        return found;
      },
    };
  }

  /** `opener` gets the focus back afterwards. */
  select(selection: Selection, opener: HTMLElement): void {
    const same = this.selection?.run === selection.run;
    this.selection = selection;
    this.#opener = opener;
    if (!same) this.begin();
  }

  /** Works out the result if it is not known. Without `agreed`, a long job is only estimated. */
  begin(agreed = false): void {
    const request = this.#request;
    if (this.job.active) return;
    this.job.stop();
    this.job.failure = null;
    if (!request || this.result) return;
    void this.job.start(async (ports, signal) => {
      const attributor = ports.attributor!;
      const ms = await attributor.estimate(request);
      this.#estimate = { key: keyOf(attributor.id, request), ms };
      if (ms > LONG_MS && !agreed) return;
      const onProgress = (headway: Headway): void => void (this.headway = headway);
      await this.keeping(attributor)
        .attribute(request, { signal, onProgress })
        .finally(() => (this.headway = null));
    });
  }

  /** Makes way for the plain passages, unless that would throw work away. */
  hide(): void {
    if (!this.job.active) this.selection = null;
  }

  close(): void {
    this.job.stop();
    if (this.selection) this.#opener?.focus();
    this.selection = null;
  }
}
