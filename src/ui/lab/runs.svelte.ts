// Runs experiments in the page, one after another.

import { messageOf, Problem } from '../../core/errors.ts';
import { checkResumable, experimentOf, type Plan } from '../../lab/experiment.ts';
import { contextFor, needsOf } from '../../lab/needs.ts';
import { runExperiment, type Progress } from '../../lab/runner.ts';
import { assemble } from '../../lab/trials.ts';
import type { Saved } from '../../library/archive.ts';
import {
  BROWSER_CHAT_MODELS,
  findModel,
  openName,
  STAND_IN,
  VERIFIERS,
  weightsOf,
  withoutHeads,
} from '../../models/catalogue.ts';
import { estimateTokens } from '../../models/wrappers.ts';
import { alone, experimentDb } from '../../platform/browser/experiment-db.ts';
import { newId } from '../../platform/browser/library-db.ts';
import { ENDPOINT } from '../session/inventory.svelte.ts';
import { ModelJob } from '../session/job.svelte.ts';
import type { ModelSet } from '../session/loaded.svelte.ts';
import type { Session } from '../session/session.ts';
import { KeptExperiments } from './experiments.svelte.ts';
import type { StudyChoices } from './form.svelte.ts';

interface Queued {
  saved: Saved;
  plan: Plan;
  modelSet: ModelSet;
  stored: boolean;
}

export class LabRuns {
  /** The experiment that is running, and how far it has got. Null progress while its models load. */
  running: { id: string; place: string; progress: Progress | null } | null = $state.raw(null);
  #queue: Queued[] = $state.raw([]);

  readonly job: ModelJob;

  constructor(private readonly session: Session) {
    this.job = new ModelJob(session, { needs: () => this.#queue.map(({ modelSet }) => modelSet) });
  }

  start(form: StudyChoices): Promise<void> {
    return this.#begin(async () => (await form.plans()).map((plan) => this.#ordered(plan, form)));
  }

  /** `again` leaves it as it is, and begins a new one with the same items and settings. */
  resume({ id, experiment, writer, concurrency, collection }: Saved, again = false): Promise<void> {
    return this.#begin(async () => {
      const all = await experimentDb.items(id);
      if (!all)
        throw new Problem('input', 'This experiment was deleted in another tab. Reload the page.');
      const [items, noiseFrom] = [all.slice(0, experiment.items), all.slice(experiment.items)];
      const fresh = { ...experiment, created: new Date().toISOString() };
      const own = again ? { id: newId(), experiment: fresh } : { id, experiment };
      const saved = { ...own, writer, concurrency, collection };
      return [this.#queued(saved, { ...own.experiment, items, noiseFrom }, !again)];
    });
  }

  /** What only loading can tell, such as an endpoint's model, is filled in when it starts. */
  #ordered({ writer, ...plan }: Plan & { writer: string }, form: StudyChoices): Queued {
    const { preferences, inventory, library } = this.session;
    const endpoint = writer === ENDPOINT;
    if (endpoint && !preferences.saved.endpoint.url) {
      throw new Problem(
        'input',
        'No endpoint is set. Give its address under Models, or choose another writer.',
      );
    }
    const experiment = experimentOf(plan, {
      model: { id: writer, runtime: '' },
      verifier: { id: inventory.verifier.id },
      judge: { id: form.judge },
    });
    const saved = { id: newId(), experiment, writer, concurrency: endpoint ? form.concurrency : 1 };
    const collection = needsOf(plan).searches ? library.chosen?.id : undefined;
    return this.#queued({ ...saved, ...(collection && { collection }) }, plan, false);
  }

  #queued(saved: Saved, plan: Plan, stored: boolean): Queued {
    const { models } = saved.experiment;
    const { attributes, ...needs } = needsOf(plan);
    const chat = saved.writer === ENDPOINT ? null : findModel(BROWSER_CHAT_MODELS, saved.writer!);
    // An experiment keeps to the attributor that it began with, whatever has been chosen since.
    const begun =
      chat && models.attributor?.model !== openName(STAND_IN) ? weightsOf(chat) : STAND_IN;
    const attributor = models.attributor ? begun : this.session.inventory.openModel(chat);
    const modelSet = {
      ...needs,
      chat,
      attributor: attributes ? attributor : undefined,
      context: contextFor(plan, estimateTokens),
      verifier: models.verifier ? findModel(VERIFIERS, models.verifier) : undefined,
      judge: models.judge ? findModel(VERIFIERS, models.judge) : undefined,
      collection: saved.collection,
    };
    return { saved, plan, modelSet, stored };
  }

  async #begin(prepare: () => Promise<Queued[]>): Promise<void> {
    try {
      await this.session.inventory.probed;
      const queue = await prepare();
      if (this.session.loaded.busy) return;
      this.#queue = queue;
      await this.#store();
    } catch (error) {
      this.job.stop();
      this.job.failure = new Problem('input', messageOf(error));
      return;
    }
    await this.job.start((_, signal) => this.#work(signal));
  }

  /** Before any model loads, so that a closed tab or a failed download loses no study. */
  async #store(): Promise<void> {
    // One that never began is taken up again, if it is asked for a second time.
    const gist = ({ experiment, writer }: Saved): string =>
      JSON.stringify([{ ...experiment, created: '' }, writer]);
    const waiting = (await experimentDb.list()).filter(
      ({ experiment }) => !experiment.models.runtime,
    );
    for (const entry of this.#queue.filter(({ stored }) => !stored)) {
      entry.saved.id = waiting.find((one) => gist(one) === gist(entry.saved))?.id ?? entry.saved.id;
      await experimentDb.save(entry.saved, [...entry.plan.items, ...entry.plan.noiseFrom]);
    }
    const experiments = this.session.stateOf(KeptExperiments);
    const ids = this.#queue.map(({ saved }) => saved.id);
    await experiments.refresh(ids.every((id) => experiments.chosen.includes(id)) ? undefined : ids);
  }

  async #work(signal: AbortSignal): Promise<void> {
    const experiments = this.session.stateOf(KeptExperiments);
    const ids = this.#queue.map(({ saved }) => saved.id);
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
        await alone(id, () => this.#run(entry, experiments, signal));
        if (signal.aborted) return;
        this.#queue = this.#queue.slice(1);
      }
    } finally {
      this.running = null;
      void awake?.then((lock) => lock?.release());
    }
  }

  async #run(entry: Queued, experiments: KeptExperiments, signal: AbortSignal): Promise<void> {
    const { loaded, search } = this.session;
    const { plan, modelSet } = entry;
    if (!(await experimentDb.items(entry.saved.id)))
      throw new Problem('input', 'This experiment has been deleted. Start a new one.');
    const ports = await loaded.load(modelSet, signal);
    const collection = modelSet.searches ? await search.pinned(modelSet.collection) : undefined;
    const stored = entry.saved.experiment;
    const begun = stored.models.runtime ? stored : undefined;
    const begunWithout = begun && !begun.models.heads;
    const verifier = begunWithout && ports.verifier ? withoutHeads(ports.verifier) : ports.verifier;
    // The command names the writer, which only now is known.
    const job = assemble(
      { ...plan, command: undefined },
      { ...ports, verifier, model: ports.model!, collection },
      begun,
    );
    if (begun) checkResumable(begun, job.experiment, 'Change it back, or start a new experiment.');
    const saved = (entry.saved = { ...entry.saved, experiment: job.experiment });
    await experimentDb.save(saved);
    await experiments.refresh();

    await runExperiment({
      ...job,
      journal: await experimentDb.journal(saved),
      concurrency: saved.concurrency,
      signal,
      onProgress: (progress, latest) => {
        this.running = { ...this.running!, progress };
        if (latest) experiments.add(saved.id, latest);
      },
    });
  }
}
