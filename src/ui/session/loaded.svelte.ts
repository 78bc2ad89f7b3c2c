// The models that are loaded in workers. Each place says which ones its work needs.

import type { AttributeApi } from '../../../workers/attribute.ts';
import type { RerankApi } from '../../../workers/rerank.ts';
import { startVerifier } from '../../../workers/verifier-port.ts';
import type { VerifyApi } from '../../../workers/verify.ts';
import type { Ports } from '../../answer/toolkit/job.ts';
import { Problem } from '../../core/errors.ts';
import type { Attributor, Reranker, Verifier } from '../../core/ports.ts';
import { deleteModel } from '../../models/browser/store.ts';
import {
  EMBEDDER,
  embedderOf,
  RERANKER,
  STAND_IN,
  type ChatModel,
  type Model,
  type OpenModel,
  type VerifierModel,
} from '../../models/catalogue.ts';
import type { OnProgress } from '../../models/download.ts';
import type { LocalModel } from '../../models/speed.ts';
import type { Connection } from '../../platform/browser/rpc.ts';
import type { Session } from './session.ts';
import { Slot } from './slot.ts';
import { connect, startAttributor, startReranker } from './workers.ts';
import { Writer } from './writer.svelte.ts';

/** The models that a piece of work names. */
export interface ModelSet {
  /** Null for the visitor's endpoint. */
  chat?: ChatModel | null;
  /** The context that it needs, if that may be more than usual. */
  context?: number;
  verifier?: VerifierModel;
  judge?: VerifierModel;
  attributor?: OpenModel;
  reranks?: boolean;
  searches?: boolean;
  /** Which of the Library's it searches, if not the bundled passages. */
  collection?: string;
}

/** A port for each model that the set named. */
export type LoadedPorts = Partial<
  Omit<Ports, 'retriever'> & { model: LocalModel; judge: Verifier }
>;

export class LoadedModels {
  /** True while a question, a check, an experiment or a self-test has the models. */
  busy: boolean = $state(false);

  readonly writer: Writer;
  readonly #verifier = new Slot<VerifyApi, Verifier>(connect.verify);
  readonly #judge = new Slot<VerifyApi, Verifier>(connect.verify);
  readonly #attributor = new Slot<AttributeApi, Attributor>(connect.attribute);
  readonly #reranker = new Slot<RerankApi, Reranker>(connect.rerank);

  constructor(private readonly session: Session) {
    this.writer = new Writer(session);
  }

  /** The embedder is left out once it has failed. */
  modelsOf(set: ModelSet): Model[] {
    const { chat, verifier, judge, attributor, searches, reranks, collection } = set;
    const { library, search } = this.session;
    const embedder =
      searches && !search.keywordOnly && embedderOf(library.find(collection)?.embedder);
    const all = [attributor, chat, verifier, judge, reranks && RERANKER, embedder];
    return [...new Set(all)].filter((model): model is Model => Boolean(model));
  }

  /** Those that would have to be downloaded. `wanted` is asked once the device is known, which decides them. */
  async missing(wanted: () => ModelSet[]): Promise<Model[]> {
    const { inventory, search } = this.session;
    await inventory.probed;
    await inventory.supply.refresh();
    const sets = wanted();
    const models = [...new Set(sets.flatMap((set) => this.modelsOf(set)))];
    const embeds =
      models.includes(EMBEDDER) && (sets[0]!.collection || (await search.indexInfo()).vectors);
    return models
      .filter((model) => (model !== EMBEDDER || embeds) && inventory.downloadBytes(model) > 0)
      .filter(
        ({ id }) => inventory.stored[id] !== 'whole' && inventory.loading.progress[id] !== 'ready',
      );
  }

  /** Smallest first, so that a host or network at fault shows before the long download. */
  async load(set: ModelSet, signal: AbortSignal): Promise<LoadedPorts> {
    const { inventory, search } = this.session;
    const start = <Api, Port>(
      slot: Slot<Api, Port>,
      model: Model,
      open: (worker: Connection<Api>, onProgress: OnProgress) => Promise<Port>,
    ): Promise<Port> =>
      slot.get(
        model.id,
        (worker) => inventory.loading.track(model, signal, (tell) => open(worker, tell)),
        signal,
      );
    const verifierIn = (slot: Slot<VerifyApi, Verifier>, model: VerifierModel): Promise<Verifier> =>
      start(slot, model, (worker, tell) => startVerifier(worker, inventory.plan(model), tell));

    const { chat, verifier, judge, attributor } = set;
    const ports: LoadedPorts = {};
    try {
      if (set.searches) await search.addVectors(set.collection, signal);
      if (set.reranks) {
        ports.reranker = await start(this.#reranker, RERANKER, (worker, tell) =>
          startReranker(worker, inventory.plan(RERANKER), tell),
        );
      }
      if (verifier) ports.verifier = await verifierIn(this.#verifier, verifier);
      if (!judge || judge === verifier) this.#judge.release();
      if (judge)
        ports.judge = judge === verifier ? ports.verifier : await verifierIn(this.#judge, judge);
      if (chat !== undefined) ports.model = await this.writer.load(chat, set.context, signal);
      // Last, since it may read the writer's own files.
      if (attributor) {
        ports.attributor = await start(this.#attributor, attributor, (worker, tell) =>
          startAttributor(
            worker,
            inventory.attributorPlan(attributor, attributor === STAND_IN),
            tell,
          ),
        );
      }
      return ports;
    } finally {
      void inventory.supply.refresh();
    }
  }

  /** After a lost GPU or a crash the workers cannot be trusted; the next `load` starts new ones. */
  recover(error: unknown): void {
    if (!(error instanceof Problem) || error.kind === 'device') this.#release();
  }

  #release(id?: string): void {
    const slots = [this.writer, this.#verifier, this.#judge, this.#attributor, this.#reranker];
    for (const slot of slots) slot.release(id);
  }

  async remove(model: Model): Promise<void> {
    const { inventory, search } = this.session;
    this.#release(model.id);
    if (model.role === 'embedder') search.slot.release();
    delete inventory.loading.progress[model.id];
    await deleteModel(model);
    await inventory.supply.refresh();
  }
}
