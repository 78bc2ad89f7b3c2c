// Runs experiments in the page, one after another. It outlives the components, so a visit to Models loses nothing.

import { attributed } from '../../answer/run.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import { isQuestion, type Item } from '../../lab/datasets/item.ts';
import { passagePool } from '../../lab/datasets/noise.ts';
import { checkResumable, type Experiment } from '../../lab/experiment.ts';
import { contextFor, needsAttributor, needsCollection, needsReranker } from '../../lab/needs.ts';
import { runExperiment, type Progress } from '../../lab/runner.ts';
import { trials } from '../../lab/trials.ts';
import type { Saved } from '../../library/archive.ts';
import {
  BROWSER_CHAT_MODELS,
  findModel,
  openName,
  STAND_IN,
  VERIFIERS,
  weightsOf,
  type ChatModel,
  type OpenModel,
} from '../../models/catalogue.ts';
import { estimateTokens } from '../../models/wrappers.ts';
import { alone, experimentDb } from '../../platform/browser/experiment-db.ts';
import { newId } from '../../platform/browser/library-db.ts';
import { engine, type ModelSet } from './engine.svelte.ts';
import { experiments } from './experiments.svelte.ts';
import { ENDPOINT, inventory } from './inventory.svelte.ts';
import { Job } from './job.svelte.ts';
import { library } from './library.svelte.ts';
import { choices } from './preferences.svelte.ts';
import { form, type Order } from './study.svelte.ts';

interface Queued {
  saved: Saved;
  /** Those to run, and after them any others that noise is drawn from. */
  items: Item[];
  modelSet: ModelSet;
  stored: boolean;
}

/** An experiment keeps to what it began with, whatever has been chosen since. */
function attributorOf(
  { models, strategies }: Experiment,
  chat: ChatModel | null,
): OpenModel | undefined {
  if (!needsAttributor(strategies)) return undefined;
  if (!models.attributor) return inventory.openModel(chat);
  return chat && models.attributor.model !== openName(STAND_IN) ? weightsOf(chat) : STAND_IN;
}

function queued(saved: Saved, items: Item[], stored: boolean): Queued {
  const { models, settings, items: length } = saved.experiment;
  const run = items.slice(0, length);
  const chat = saved.writer === ENDPOINT ? null : findModel(BROWSER_CHAT_MODELS, saved.writer!);
  const modelSet = {
    chat,
    attributor: attributorOf(saved.experiment, chat),
    context: contextFor(run, settings, estimateTokens),
    verifier: models.verifier ? findModel(VERIFIERS, models.verifier) : undefined,
    judge: models.judge ? findModel(VERIFIERS, models.judge) : undefined,
    searches: needsCollection(run),
    collection: saved.collection,
    reranks: needsReranker(saved.experiment.strategies, settings),
  };
  return { saved, items, modelSet, stored };
}

/** What only loading can tell, such as an endpoint's model, is filled in when it starts. */
function ordered({ plan, all, writer }: Order): Queued {
  const cited = plan.task === 'cited';
  const endpoint = writer === ENDPOINT;
  if (endpoint && !choices.saved.endpoint.url) {
    throw new Problem(
      'input',
      'No endpoint is set. Give its address under Models, or choose another writer.',
    );
  }
  const models = {
    generator: writer,
    runtime: '',
    verifier: cited ? inventory.verifier.id : null,
    judge: cited ? form.judge : null,
  };
  const experiment = { ...plan, collection: null, models, items: plan.items.length };
  const saved = { id: newId(), experiment, writer, concurrency: endpoint ? form.concurrency : 1 };
  const collection = needsCollection(plan.items) ? library.chosen?.id : undefined;
  return queued(
    { ...saved, ...(collection && { collection }) },
    [...plan.items, ...(plan.settings.noise > 0 ? all.items : [])],
    false,
  );
}

class Lab {
  /** The experiment that is running, and how far it has got. Null progress while its models load. */
  running: { id: string; place: string; progress: Progress | null } | null = $state.raw(null);
  #queue: Queued[] = $state.raw([]);

  readonly job = new Job({
    models: () => (this.#queue[0] ? engine.modelsOf(this.#queue[0].modelSet) : []),
    judge: () => this.#queue[0]?.modelSet.judge,
    missing: () =>
      engine.missing(
        () => this.#queue.flatMap(({ modelSet }) => engine.modelsOf(modelSet)),
        this.#queue[0]?.modelSet.collection,
      ),
    load: (signal) => engine.load(this.#queue[0]!.modelSet, signal),
  });

  start(): Promise<void> {
    return this.#begin(async () => (await form.orders()).map(ordered));
  }

  resume({ id, experiment, writer, concurrency, collection }: Saved): Promise<void> {
    return this.#begin(async () => {
      const items = await experimentDb.items(id);
      if (!items)
        throw new Problem('input', 'This experiment was deleted in another tab. Reload the page.');
      return [queued({ id, experiment, writer, concurrency, collection }, items, true)];
    });
  }

  async #begin(prepare: () => Promise<Queued[]>): Promise<void> {
    try {
      await inventory.probed;
      const queue = await prepare();
      if (engine.busy) return;
      this.#queue = queue;
    } catch (error) {
      this.job.stop();
      this.job.failure = new Problem('input', messageOf(error));
      return;
    }
    await this.job.start((_, signal) => this.#work(signal));
  }

  async #work(signal: AbortSignal): Promise<void> {
    // All are stored first, so that closing the tab does not lose those that have not begun.
    for (const entry of this.#queue.filter(({ stored }) => !stored)) {
      await experimentDb.save(entry.saved, entry.items);
      entry.stored = true;
    }
    const ids = this.#queue.map(({ saved }) => saved.id);
    await experiments.refresh(ids.every((id) => experiments.chosen.includes(id)) ? undefined : ids);
    void navigator.storage?.persist?.();
    const awake = navigator.wakeLock?.request('screen').catch(() => null);
    try {
      for (const [i, entry] of this.#queue.entries()) {
        const { id } = entry.saved;
        this.running = {
          id,
          place: ids.length > 1 ? `${i + 1} of ${ids.length}` : '',
          progress: null,
        };
        await alone(id, () => this.#run(entry, signal));
        if (signal.aborted) return;
        this.#queue = this.#queue.slice(1);
      }
    } finally {
      this.running = null;
      void awake?.then((lock) => lock?.release());
    }
  }

  async #run(entry: Queued, signal: AbortSignal): Promise<void> {
    const { items, modelSet } = entry;
    const { model, verifier, judge, attributor, reranker } = await engine.load(modelSet, signal);
    const searched = modelSet.searches ? await engine.pinned(modelSet.collection) : undefined;
    const stored = entry.saved.experiment;
    const experiment: Experiment = {
      ...stored,
      collection: searched?.identity ?? null,
      models: {
        ...stored.models,
        generator: model.id,
        runtime: model.runtime,
        ...(attributor && { attributor: attributed(attributor) }),
        ...(reranker && { reranker: reranker.id }),
      },
    };
    if (stored.models.runtime)
      checkResumable(stored, experiment, 'Change it back, or start a new experiment.');
    const saved = (entry.saved = { ...entry.saved, experiment });
    await experimentDb.save(saved);
    await experiments.refresh();

    const { settings } = experiment;
    const pool =
      settings.noise > 0
        ? passagePool(items.slice(experiment.items).filter(isQuestion))
        : undefined;
    await runExperiment({
      experiment,
      items: items.slice(0, experiment.items),
      journal: await experimentDb.journal(saved),
      trial: trials(
        { model, verifier, judge, attributor, reranker, collection: searched?.retriever, pool },
        settings,
      ),
      concurrency: saved.concurrency,
      signal,
      onProgress: (progress, latest) => {
        this.running = { ...this.running!, progress };
        if (latest) experiments.add(saved.id, latest);
      },
    });
  }
}

export const lab = new Lab();
