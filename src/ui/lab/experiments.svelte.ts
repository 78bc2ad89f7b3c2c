// The experiments that this browser keeps, and the report on those that are chosen.

import type { ReportApi } from '../../../workers/report.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import { formatBytes } from '../../core/text/units.ts';
import { entriesOfFile, MANIFEST, type Entry, type Outcome } from '../../lab/entries.ts';
import { gather } from '../../lab/gather.ts';
import type { Study } from '../../lab/report/exports.ts';
import { groupsOf, referencesIn } from '../../lab/report/groups.ts';
import { resultOf, settled, type Result } from '../../lab/results.ts';
import type { Saved } from '../../library/archive.ts';
import { alone, experimentDb } from '../../platform/browser/experiment-db.ts';
import { chunksOf, download } from '../../platform/browser/files.ts';
import { newId } from '../../platform/browser/library-db.ts';
import type { Connection } from '../../platform/browser/rpc.ts';
import { Slot } from '../session/slot.ts';
import { connect } from '../session/workers.ts';
import { recordedStudy } from './recorded-study.ts';

const MAX_IMPORT_BYTES = 500e6;

export interface Kept extends Saved {
  results: Result[];
  /** It comes with the site, and is not in the browser's store. */
  recorded?: Map<Result, Outcome>;
}

export class KeptExperiments {
  /** Newest first, and the recorded study last. Null until the store has been read. */
  all: Kept[] | null = $state.raw(null);
  chosen: string[] = $state.raw([]);
  study: Study | null = $state.raw(null);
  /** What the others are compared with, if someone chose that. */
  against: string | undefined = $state();
  problem: string = $state('');

  readonly #reporter = new Slot<ReportApi, Connection<ReportApi>>(connect.report);
  #recorded?: Promise<Kept[]>;
  #stale = false;
  #reporting = false;

  /** Shows a failure, and does not pass it on. */
  async attempt(act: () => Promise<unknown>): Promise<void> {
    this.problem = '';
    await act().catch((error: unknown) => (this.problem = messageOf(error)));
  }

  /** Reads the store again. With nothing chosen yet, it chooses what was started last. */
  async refresh(chosen = this.chosen): Promise<void> {
    let failure: unknown;
    const none = (error: unknown): never[] => ((failure ??= error), []);
    (this.#recorded ??= recordedStudy()).catch(() => (this.#recorded = undefined));
    const [saved, recorded] = await Promise.all([
      experimentDb.list().catch(none),
      this.#recorded.catch(none),
    ]);
    const all: Kept[] = await Promise.all(
      saved.map(async (one) => ({ ...one, results: await experimentDb.results(one.id) })),
    );
    const started = (kept?: Kept): string => kept?.experiment.created ?? '';
    const name = ({ experiment: { dataset, models } }: Kept): string =>
      dataset.name + models.generator;
    all.sort((a, b) => started(b).localeCompare(started(a)) || name(a).localeCompare(name(b)));
    all.push(...recorded);
    this.all = all;
    const still = all.filter(({ id }) => chosen.includes(id));
    this.choose(
      (still.length > 0 ? still : all.filter((one) => started(one) === started(all[0]))).map(
        ({ id }) => id,
      ),
    );
    if (failure) this.problem = messageOf(failure);
  }

  async open(id: string, result: Result): Promise<Outcome> {
    const outcome =
      this.all!.find((kept) => kept.id === id)?.recorded?.get(result) ??
      (await experimentDb.outcome(id, result));
    if (outcome) return outcome;
    throw new Problem('input', 'This run was deleted in another tab. Reload the page.');
  }

  choose(ids: string[]): void {
    this.chosen = ids;
    void this.#report();
  }

  compareWith(name?: string): void {
    this.against = name;
    void this.#report();
  }

  add(id: string, result: Result): void {
    this.all = this.all!.map((kept) => {
      if (kept.id !== id) return kept;
      return { ...kept, results: [...settled([...kept.results, result]).values()] };
    });
    if (this.chosen.includes(id)) void this.#report();
  }

  async remove(id: string): Promise<void> {
    await alone(id, () => experimentDb.remove(id));
    await this.refresh();
  }

  /** One file that the page saved, or the files of one folder from the command line. */
  async import(files: File[]): Promise<void> {
    if (files.reduce((sum, { size }) => sum + size, 0) > MAX_IMPORT_BYTES) {
      const limit = formatBytes(MAX_IMPORT_BYTES);
      throw new Problem(
        'input',
        `The page opens up to ${limit} of runs. For more, use "citeloop report".`,
      );
    }
    async function* entries(): AsyncGenerator<Entry> {
      const later = (file: File): number => Number(file.name !== MANIFEST);
      for (const file of files.toSorted((a, b) => later(a) - later(b))) {
        yield* entriesOfFile(file.name, chunksOf(file));
      }
    }
    const found = (
      await gather(entries(), (outcome) => ({ ...resultOf(outcome), outcome }))
    ).filter(({ results }) => results.length > 0);
    if (found.length === 0) {
      throw new Problem(
        'input',
        `There are no runs in ${files.map(({ name }) => name).join(', ')}. Open a file of saved runs, or experiment.json together with runs.jsonl.`,
      );
    }
    const ids = found.map(newId);
    for (const [i, { experiment, results }] of found.entries()) {
      const once = settled(results);
      const saved = { id: ids[i]!, experiment, writer: null, concurrency: 1 };
      await experimentDb.save(
        saved,
        undefined,
        [...once.values()].map(({ outcome }) => outcome),
      );
    }
    await this.refresh(ids);
  }

  /** The chosen experiments as one file, which the command line reads too. */
  async export(): Promise<void> {
    const entries = await Promise.all(
      this.#chosen().map(async ({ id, experiment, results, recorded }) => [
        experiment,
        ...(recorded
          ? results.map((result) => recorded.get(result))
          : await experimentDb.outcomes(id)),
      ]),
    );
    download(
      'citeloop-runs.jsonl',
      'application/jsonl',
      entries.flat().map((entry) => `${JSON.stringify(entry)}\n`),
    );
  }

  #chosen(): Kept[] {
    return this.all!.filter(({ id }) => this.chosen.includes(id));
  }

  /** One at a time. Whatever changes meanwhile brings one more. */
  async #report(): Promise<void> {
    this.#stale = true;
    if (this.#reporting) return;
    this.#reporting = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        const findings = this.#chosen().filter(({ results }) => results.length > 0);
        this.study = findings.length > 0 ? await this.#studyOf(findings) : null;
      }
    } catch (error) {
      this.problem = messageOf(error);
    } finally {
      this.#reporting = false;
    }
  }

  async #studyOf(findings: Kept[]): Promise<Study> {
    const worker = await this.#reporter.get('report', (started) => Promise.resolve(started));
    const groups = groupsOf(findings);
    if (!referencesIn(groups).includes(this.against!)) this.against = undefined;
    const report = await worker.call((api) =>
      api.report(
        findings.map(({ experiment, results }) => ({ experiment, results })),
        this.against,
      ),
    );
    const homes = new Map(
      findings.flatMap(({ id, results }) => results.map((result) => [result, id])),
    );
    return {
      groups,
      report,
      open: (result) => this.open(homes.get(result)!, result),
    };
  }
}
