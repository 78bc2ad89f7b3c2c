// What the Lab's form holds, and the experiments that it describes.

import { Problem } from '../../core/errors.ts';
import { splitNames } from '../../core/text/name-list.ts';
import type { Dataset } from '../../lab/datasets/item.ts';
import { generatedGraphs, readDataset } from '../../lab/datasets/read.ts';
import { isBundled } from '../../lab/datasets/sources.ts';
import { plan, taskOf, type Plan } from '../../lab/experiment.ts';
import { PRESETS, type Preset, type PresetName } from '../../lab/presets.ts';
import { BROWSER_CHAT_MODELS, findModel, judgeFor, VERIFIERS } from '../../models/catalogue.ts';
import { chunksOf } from '../../platform/browser/files.ts';
import { fetchSiteFile } from '../../platform/browser/site-file.ts';
import { SET_FOLDER } from '../session/addresses.ts';
import { ENDPOINT } from '../session/inventory.svelte.ts';
import type { Session } from '../session/session.ts';

export const OWN_FILE = 'file';

function read(name: string, file: Blob, k?: number): Promise<Dataset> {
  return readDataset({ name, size: file.size, stream: () => chunksOf(file) }, k);
}

export class StudyChoices {
  /** Whether the form is shown. */
  wanted: boolean = $state(false);
  #preset: PresetName = $state('conditions');
  strategies: string = $state(PRESETS.conditions.strategies.join(', '));
  data: string[] = $state(['factbook-clean']);
  file: { blob: File; dataset: Dataset } | null = $state.raw(null);
  /** Null for the one chosen under Models, or by the preset. */
  writers: [string | null, string | null] = $state([null, null]);
  chosenJudge: string | null = $state(null);
  limit: number = $state(40);
  noise: number = $state(0);
  seed: number = $state(0);
  concurrency: number = $state(1);
  /** Null for the task's own. */
  rounds: number | null = $state(null);
  k: number | null = $state(null);
  alce: boolean = $state(false);
  rerank: boolean = $state(false);

  constructor(private readonly session: Session) {}

  get preset(): PresetName {
    return this.#preset;
  }

  set preset(name: PresetName) {
    const was = this.reasoning;
    this.#preset = name;
    this.strategies = PRESETS[name].strategies.join(', ');
    if (was !== this.reasoning) this.data = [this.reasoning ? 'graphs' : 'factbook-clean'];
  }

  get reasoning(): boolean {
    return (PRESETS[this.#preset] as Preset).reasoning ?? false;
  }

  get usable(): string[] {
    const { inventory } = this.session;
    return [
      ...BROWSER_CHAT_MODELS.filter((model) => !inventory.obstacle(model)).map(({ id }) => id),
      ENDPOINT,
    ];
  }

  /** One, or two for the preset that compares backbones. */
  get backbones(): string[] {
    const { backbones } = PRESETS[this.#preset] as Preset;
    const fitting = (i: number): string | undefined =>
      this.usable.find((id) => id === backbones?.[i]);
    const first = this.writers[0] ?? fitting(0) ?? this.session.inventory.chat?.id ?? ENDPOINT;
    return backbones
      ? [first, this.writers[1] ?? fitting(1) ?? this.usable.find((id) => id !== first)!]
      : [first];
  }

  get judge(): string {
    const { inventory } = this.session;
    const { verifier } = inventory;
    const usual = findModel(VERIFIERS, judgeFor(verifier.id));
    const other = [usual, ...VERIFIERS].find(
      (model) => model !== verifier && !inventory.obstacle(model),
    );
    return this.chosenJudge ?? (other ?? verifier).id;
  }

  /** Reads it at once, so that a fault shows before anything is downloaded. */
  async open(blob: File): Promise<void> {
    const dataset = await read(blob.name, blob);
    this.file = { blob, dataset };
    const reasoning = taskOf(dataset) === 'reasoning';
    if (reasoning !== this.reasoning) this.preset = reasoning ? 'reasoning' : 'conditions';
    this.data = [OWN_FILE];
  }

  async #dataset(name: string): Promise<Dataset> {
    const k = this.k ?? undefined;
    if (name === 'graphs') return generatedGraphs(this.seed, this.limit);
    if (!isBundled(name))
      return k ? read(this.file!.blob.name, this.file!.blob, k) : this.file!.dataset;
    const file = await fetchSiteFile(`${SET_FOLDER}${name}.jsonl`, name);
    return { ...(await read(`${name}.jsonl`, file, k)), name };
  }

  /** One for each writer and data set. */
  async plans(): Promise<(Plan & { writer: string })[]> {
    const { backbones, limit, seed, rounds, k, alce, reasoning } = this;
    if (this.data.length === 0)
      throw new Problem('input', 'No data set is ticked. Choose at least one.');
    if (backbones[0] === backbones[1])
      throw new Problem('input', 'The two backbones are the same. Change one.');
    const created = new Date().toISOString();
    const datasets = await Promise.all(this.data.map((name) => this.#dataset(name)));
    const plans = datasets.map((dataset) => {
      // A file's first items are often all on one subject.
      const shuffle = !isBundled(dataset.name);
      const cited = !reasoning && { noise: this.noise, k, alce, rerank: this.rerank };
      const settings = { seed, shuffle, rounds: rounds ?? undefined, ...cited };
      return plan(dataset, { strategies: splitNames(this.strategies), settings, limit });
    });
    return backbones.flatMap((writer) => plans.map((one) => ({ ...one, created, writer })));
  }
}
