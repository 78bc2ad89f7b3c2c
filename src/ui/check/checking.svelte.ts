// The check that is on show: running it, changing it, and keeping it in the Library.

import type { VerifierCalls } from '../../../workers/check.ts';
import { explained, messageOf, Problem } from '../../core/errors.ts';
import type { Passage, Verifier } from '../../core/ports.ts';
import { acceptAll, type Claim, type Finding, type Report } from '../../core/report/model.ts';
import { queue } from '../../core/waiting.ts';
import type { SavedCheck } from '../../library/checks.ts';
import { checkStore } from '../../platform/browser/check-store.ts';
import { newId } from '../../platform/browser/library-db.ts';
import { proxy } from '../../platform/browser/rpc.ts';
import { INDEX_FOLDER } from '../session/addresses.ts';
import { ModelJob } from '../session/job.svelte.ts';
import type { Session } from '../session/session.ts';
import { Form } from './form.svelte.ts';
import { isVersionOf, planOf, withEdit, withoutFindings, type Plan } from './plan.ts';
import { CheckConnection } from './worker.ts';

/** The same for the same suggestion, made again. */
function offerOf(text: string, finding?: Finding): string {
  return JSON.stringify([text, finding?.edits]);
}

export class Checking {
  saved: SavedCheck | null = $state.raw(null);
  /** The position of the claim whose evidence was asked for. */
  selected: number | null = $state(null);
  /** From the press of Check until the findings are in, or it has been stopped. */
  pending: boolean = $state(false);
  /** Why it could not be opened or stored. */
  storage: string = $state('');
  readonly job: ModelJob;
  readonly #form: Form;
  readonly #connection: CheckConnection;
  readonly #inTurn = queue();
  #stored?: SavedCheck;

  constructor(private readonly session: Session) {
    this.job = new ModelJob(session, { needs: () => [{ verifier: session.inventory.verifier }] });
    [this.#form, this.#connection] = [session.stateOf(Form), session.stateOf(CheckConnection)];
  }

  /** Shows a check from the Library. It fills the form too, unless that holds something not yet checked. */
  async open(id: string | undefined, wasAsked: boolean): Promise<void> {
    const form = this.#form;
    const isCurrent =
      this.saved?.id === id && this.session.library.checks.some((one) => one.id === id);
    if (!id || this.pending || (isCurrent && !wasAsked)) return;
    try {
      const [found, last] = await Promise.all(
        [id, form.shown].map((one) => (one ? checkStore.get(one) : undefined)),
      );
      // One that the browser would not store stays on show.
      if (this.pending || (!found && this.storage && !wasAsked)) return;
      const isSpent =
        form.isEmpty ||
        (last &&
          last.inputs.draft.markdown === form.inputs.draft.markdown &&
          last.inputs.pasted === form.inputs.pasted);
      if (found && wasAsked && isSpent) form.change(found.inputs);
      [this.saved, this.#stored, this.selected, form.shown] = [
        found ?? null,
        found,
        null,
        found?.id,
      ];
      this.storage =
        found || !wasAsked
          ? ''
          : 'That check is not in this browser’s Library. It may have been removed.';
    } catch (error) {
      this.storage = messageOf(error);
    }
  }

  clear(): void {
    this.#form.clear();
    [this.saved, this.job.failure, this.#form.shown, this.storage] = [null, null, undefined, ''];
    this.job.stop();
  }

  submit(): void {
    if (this.session.loaded.busy) return;
    const [form, last] = [this.#form, this.saved];
    const plan = form.settled().then(() => planOf(form.inputs, this.session.library.chosen, last));
    [this.saved, this.selected] = [null, null];
    void this.#run(plan, last);
  }

  /** Checks the claims that have no verdict yet. */
  goOn(changes: Partial<Plan> = {}): void {
    const { report, ...saved } = this.saved!;
    if (!this.session.loaded.busy)
      void this.#run(Promise.resolve({ ...saved, earlier: report, ...changes }), this.saved);
  }

  /** Only the claims that the change touches are checked again. */
  edit(claim: Claim, text: string): void {
    const inputs = withEdit(this.saved!, claim, text);
    if (this.#form.inputs.draft.markdown === this.saved!.report.markdown)
      this.#form.change({ draft: inputs.draft });
    this.goOn({ inputs });
  }

  /** `source` is the name of one that was supplied, or null for none. */
  tie(key: string, source: string | null): void {
    this.goOn({ ties: { ...this.saved!.ties, [key]: source } });
  }

  change(
    index: number,
    changes: Pick<Claim, 'accepted' | 'byMe' | 'finding'>,
    added: Passage[] = [],
  ): void {
    const { claims, passages } = this.saved!.report;
    this.#update({
      claims: claims.with(index, { ...claims[index]!, ...changes }),
      passages: added.length > 0 ? [...passages, ...added] : passages,
    });
  }

  acceptAll(): void {
    this.#update(acceptAll(this.saved!.report));
  }

  original(name: string): Promise<Uint8Array | undefined> {
    const file = this.saved!.inputs.files.find((one) => one.name === name)!;
    return this.#connection.worker.call((api) => api.original(file));
  }

  #update(changes: Partial<Report>): void {
    this.#show({ ...this.saved!, report: { ...this.saved!.report, ...changes } });
  }

  #show(saved: SavedCheck): void {
    this.saved = saved;
    if (this.#form.shown !== saved.id) this.#form.shown = saved.id;
    // Whatever has piled up while one was being written is written as one.
    void this.#inTurn(async () => {
      const latest = this.saved?.id === saved.id ? this.saved : saved;
      if (latest === this.#stored) return;
      await checkStore.save((this.#stored = latest)).then(
        () => (this.storage = ''),
        (error: unknown) =>
          (this.storage = `This check is not kept in the Library. ${messageOf(error)}`),
      );
    });
  }

  async #prepare({ id, inputs, ties, earlier }: Plan, last: SavedCheck | null): Promise<void> {
    const verifier = this.session.inventory.verifier.id;
    const lending = earlier && earlier.verifier !== verifier ? withoutFindings(earlier) : earlier;
    const ask = (plan: Pick<Plan, 'inputs' | 'ties'>, from?: Report): Promise<Report> =>
      this.#connection.worker.call((api) => api.prepare(plan, INDEX_FOLDER, from));
    let report = await ask({ inputs, ties }, lending);
    if (!id && last && isVersionOf(report, last.report)) id = last.id;
    else if (!id && last) report = await ask({ inputs, ties: (ties = {}) });
    if (report.claims.length === 0)
      throw new Problem(
        'input',
        'There is no sentence to check. Code and lists of sources are not checked.',
      );
    if (report.claims.length <= (this.selected ?? 0)) this.selected = null;
    this.#show({ id: id ?? newId(), inputs, ties, report: { ...report, verifier } });
  }

  #refuse(thrown: unknown, last: SavedCheck | null): false {
    const error = explained(thrown);
    this.job.stop();
    this.job.failure =
      error instanceof Problem
        ? error
        : new Problem(
            'input',
            `The report could not be read (${messageOf(error)}). Check it in parts.`,
          );
    this.saved = last;
    return false;
  }

  /** The verifier starts while the report is being prepared, and while any files are still being read. */
  async #run(planning: Promise<Plan>, last: SavedCheck | null): Promise<void> {
    [this.pending, this.job.failure] = [true, null];
    const preparing = planning
      .then((plan) => this.#prepare(plan, last))
      .then(
        () => true,
        (error: unknown) => this.#refuse(error, last),
      );
    const taken = new Set(
      last?.report.claims.flatMap(({ accepted, text, finding }) =>
        accepted ? offerOf(text, finding) : [],
      ),
    );
    if (this.#form.reading || (await planning.catch(() => false)))
      await this.job.start(async ({ verifier }, signal) => {
        if (await preparing) await this.#check(verifier!, taken, signal);
      });
    await preparing;
    this.pending = false;
  }

  /** `taken` are the suggestions that were accepted before. One that is made again stays accepted. */
  async #check(
    { judge, heads, ...facts }: Verifier,
    taken: ReadonlySet<string>,
    signal: AbortSignal,
  ): Promise<void> {
    // While the download waited for agreement, the verifier or the choices may have changed.
    if (!this.pending) await this.#prepare({ ...this.saved!, earlier: this.saved!.report }, null);
    const { worker } = this.#connection;
    const calls: VerifierCalls = { judge, ...heads };
    const onFinding = (index: number, finding: Finding, added: Passage[]): void => {
      const accepted =
        taken.has(offerOf(finding.sentence.text, finding)) && finding.suggestion !== null;
      this.change(index, { finding, ...(accepted && { accepted }) }, added);
    };
    signal.throwIfAborted();
    signal.addEventListener(
      'abort',
      () => void worker.call((api) => api.stop()).catch(() => undefined),
    );
    const notes = await worker.call((api) =>
      api.check({ ...facts, version: heads?.version }, proxy(calls), proxy(onFinding)),
    );
    this.#update({ notes });
  }
}
