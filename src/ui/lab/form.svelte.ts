// What the Lab's form holds, and the experiments that it describes.

import { STRATEGY_NAMES } from '../../answer/registry.ts';
import type { Prompts } from '../../answer/toolkit/instructions.ts';
import type { DataFile } from '../../core/documents/stream.ts';
import { Problem } from '../../core/errors.ts';
import { splitNames } from '../../core/text/name-list.ts';
import { baseOf, matchOf, REASONING } from '../../lab/conditions.ts';
import type { Mapping } from '../../lab/datasets/columns.ts';
import type { Dataset } from '../../lab/datasets/item.ts';
import { columnNames, generatedGraphs, readDataset } from '../../lab/datasets/read.ts';
import { BUNDLED_QUESTIONS, isBundled } from '../../lab/datasets/sources.ts';
import { plan, taskOf, type Plan } from '../../lab/experiment.ts';
import { mostPassages } from '../../lab/needs.ts';
import { PRESETS, type Preset, type PresetName } from '../../lab/presets.ts';
import {
  BROWSER_CHAT_MODELS,
  findModel,
  judgeFor,
  VERIFIERS,
  type VerifierModel,
} from '../../models/catalogue.ts';
import { chunksOf } from '../../platform/browser/files.ts';
import { fetchSiteFile } from '../../platform/browser/site-file.ts';
import { SET_FOLDER } from '../session/addresses.ts';
import { ENDPOINT } from '../session/inventory.svelte.ts';
import type { Session } from '../session/session.ts';

export const OWN_FILE = 'file';

function fileOf(name: string, file: Blob): DataFile {
  return { name, size: file.size, stream: () => chunksOf(file) };
}

export class StudyChoices {
  /** Whether the form is shown. */
  wanted: boolean = $state(false);
  #preset: PresetName = $state('conditions');
  strategies: string = $state(PRESETS.conditions.strategies.join(', '));
  data: string[] = $state(['factbook-clean']);
  #trigger: string | null = $state(null);
  /** It has no `dataset` while it is not known which of its columns has the questions. */
  file: { blob: File; names: string[]; columns: Mapping; dataset?: Dataset } | null =
    $state.raw(null);
  prompts: { name: string; texts: Prompts } | null = $state.raw(null);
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
  /** Undefined for each strategy's own way. */
  decline: boolean | undefined = $state();

  constructor(private readonly session: Session) {}

  get preset(): PresetName {
    return this.#preset;
  }

  set preset(name: PresetName) {
    const was = this.reasoning;
    [this.#preset, this.#trigger] = [name, null];
    this.strategies = PRESETS[name].strategies.join(', ');
    if (was !== this.reasoning) this.data = [this.reasoning ? 'graphs' : 'factbook-clean'];
  }

  /** Undefined unless the study is of one trigger. */
  get trigger(): string | undefined {
    const { forTrigger, strategies } = PRESETS[this.#preset] as Preset;
    return forTrigger && (this.#trigger ?? baseOf(strategies[1]!));
  }

  set trigger(name: string) {
    this.#trigger = name;
    this.strategies = (PRESETS[this.#preset] as Preset).forTrigger!(name).join(', ');
  }

  get reasoning(): boolean {
    return (PRESETS[this.#preset] as Preset).reasoning ?? false;
  }

  get conditions(): string[] {
    return splitNames(this.strategies);
  }

  /** What can be ticked: the preset's own, every other strategy, and whatever was typed. */
  get offered(): string[] {
    const { strategies, forTrigger } = PRESETS[this.#preset] as Preset;
    const preset = this.#trigger ? forTrigger!(this.#trigger) : strategies;
    const all = [...preset, ...(this.reasoning ? REASONING : STRATEGY_NAMES), ...this.conditions];
    return all.filter((name, i) => all.indexOf(name) === i);
  }

  /** A control comes and goes with what it matches. */
  toggle(name: string): void {
    const { conditions } = this;
    const has = (names: string[], base?: string): boolean =>
      !base || names.some((one) => baseOf(one) === base);
    const matched = has(conditions, matchOf(name))
      ? undefined
      : this.offered.find((one) => baseOf(one) === matchOf(name));
    const chosen = this.offered.filter(
      (one) => one === matched || (one === name) !== conditions.includes(one),
    );
    this.strategies = chosen.filter((one) => has(chosen, matchOf(one))).join(', ');
  }

  get runs(): number {
    const sizeOf = (name: string): number =>
      name === 'graphs'
        ? Infinity
        : isBundled(name)
          ? BUNDLED_QUESTIONS
          : this.file!.dataset!.items.length;
    const items = this.data.reduce((sum, name) => sum + Math.min(this.limit, sizeOf(name)), 0);
    return items * this.conditions.length * this.backbones.length;
  }

  get judges(): VerifierModel[] {
    return VERIFIERS.filter((model) => !this.session.inventory.obstacle(model));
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
  async open(blob: File, columns: Mapping = {}): Promise<void> {
    const file = fileOf(blob.name, blob);
    const dataset = await readDataset(file, { columns }).catch(async (error: unknown) => {
      const names = await columnNames(file).catch(() => []);
      // No choice of columns could mend it, so the file that was open stays.
      if (names.length === 0) throw error;
      this.file = { blob, columns, names };
      this.data = this.data.filter((name) => name !== OWN_FILE);
      throw error;
    });
    const { taken = {}, unused = [] } = dataset.columns ?? {};
    this.file = {
      blob,
      columns,
      dataset,
      names: [...new Set([...Object.values(taken).flat(), ...unused])].sort(),
    };
    const reasoning = taskOf(dataset) === 'reasoning';
    if (reasoning !== this.reasoning) this.preset = reasoning ? 'reasoning' : 'conditions';
    this.data = [OWN_FILE];
  }

  async #dataset(name: string): Promise<Dataset> {
    const k = this.k ?? undefined;
    const most = mostPassages(this.conditions, { k });
    if (name === 'graphs') return generatedGraphs(this.seed, this.limit);
    if (!isBundled(name)) {
      const { blob, columns, dataset } = this.file!;
      return k || most ? readDataset(fileOf(blob.name, blob), { k, most, columns }) : dataset!;
    }
    const file = fileOf(`${name}.jsonl`, await fetchSiteFile(`${SET_FOLDER}${name}.jsonl`, name));
    return { ...(await readDataset(file, { k, most })), name, columns: undefined };
  }

  /** One for each writer and data set. */
  async plans(): Promise<(Plan & { writer: string })[]> {
    const { backbones, limit, seed, rounds, k, alce, reasoning } = this;
    if (this.data.length === 0)
      throw new Problem('input', 'No data set is ticked. Choose at least one.');
    if (backbones[0] === backbones[1])
      throw new Problem('input', 'The two writers are the same. Change one.');
    const created = new Date().toISOString();
    const datasets = await Promise.all(this.data.map((name) => this.#dataset(name)));
    const plans = datasets.map((dataset) => {
      // A file's first items are often all on one subject.
      const shuffle = !isBundled(dataset.name);
      const cited = !reasoning && {
        noise: this.noise,
        k,
        alce,
        rerank: this.rerank,
        decline: this.decline,
      };
      const settings = {
        seed,
        shuffle,
        rounds: rounds ?? undefined,
        prompts: this.prompts?.texts,
        ...cited,
      };
      return plan(dataset, { strategies: this.conditions, settings, limit });
    });
    return backbones.flatMap((writer) => plans.map((one) => ({ ...one, created, writer })));
  }
}
