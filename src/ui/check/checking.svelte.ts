// The check that is on show: running it, changing it, and keeping it in the Library.

import type { VerifierCalls } from '../../../workers/check.ts';
import { explained, messageOf, Problem } from '../../core/errors.ts';
import type { Passage, Verifier } from '../../core/ports.ts';
import { checkLength } from '../../core/report/limits.ts';
import { acceptAll, type Claim, type Finding, type Report } from '../../core/report/model.ts';
import { withClaimAs } from '../../core/report/write/markdown.ts';
import { queue } from '../../core/waiting.ts';
import type { Inputs, SavedCheck } from '../../library/checks.ts';
import { checkStore } from '../../platform/browser/check-store.ts';
import { newId } from '../../platform/browser/library-db.ts';
import { proxy } from '../../platform/browser/rpc.ts';
import { INDEX_FOLDER } from '../session/addresses.ts';
import { ModelJob } from '../session/job.svelte.ts';
import type { Session } from '../session/session.ts';
import { Form } from './form.svelte.ts';
import { CheckConnection } from './worker.ts';

type Plan = Omit<SavedCheck, 'report'> & { earlier?: Report };

function sourcesOf({ against, pasted, files, collection }: Inputs): string {
  return JSON.stringify(
    against === 'own' ? [pasted, files.map(({ name, digest }) => [name, digest])] : [collection],
  );
}

function withoutFindings(report: Report): Report {
  return {
    ...report,
    passages: [],
    claims: report.claims.map((claim) => ({ ...claim, finding: undefined, accepted: undefined })),
  };
}

/** Whether it is the same report after some editing, and not another that was pasted over it. */
function isVersionOf(report: Report, earlier: Report): boolean {
  const known = new Set(earlier.claims.map(({ text }) => text));
  return (
    2 * report.claims.filter(({ text }) => known.has(text)).length >=
    Math.max(known.size, report.claims.length)
  );
}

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
    if (
      !id ||
      this.pending ||
      (!wasAsked &&
        this.saved?.id === id &&
        this.session.library.checks.some((one) => one.id === id))
    )
      return;
    try {
      const [found, last] = await Promise.all(
        [id, form.shown].map((one) => (one ? checkStore.get(one) : undefined)),
      );
      if (this.pending || (!found && this.storage)) return;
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
    const plan = form.settled().then((): Plan => {
      const { id, revision } = this.session.library.chosen ?? {};
      const isOwn = form.inputs.against === 'own';
      const inputs: Inputs = isOwn
        ? { ...form.inputs, collection: undefined }
        : {
            ...form.inputs,
            pasted: '',
            files: [],
            collection: id ? { id, revision: revision! } : undefined,
          };
      if (!inputs.draft.markdown.trim())
        throw new Problem('input', 'The answer is empty. Paste one, or open its file.');
      checkLength(inputs.draft);
      if (isOwn && !inputs.pasted.trim() && inputs.files.length === 0)
        throw new Problem(
          'input',
          'There are no sources. Paste their text, add their files, or choose a collection.',
        );
      const isSame = last && sourcesOf(last.inputs) === sourcesOf(inputs);
      const earlier = last ? (isSame ? last.report : withoutFindings(last.report)) : undefined;
      return { id: '', inputs, ties: last?.ties ?? {}, earlier };
    });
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
    const { inputs, report } = this.saved!;
    const growth = text.length - (claim.end - claim.start);
    const pages = inputs.draft.pages?.map((one) =>
      one.start > claim.start ? { ...one, start: one.start + growth } : one,
    );
    const draft = { ...inputs.draft, markdown: withClaimAs(report, claim, text), pages };
    if (this.#form.inputs.draft.markdown === report.markdown) this.#form.change({ draft });
    this.goOn({ inputs: { ...inputs, draft } });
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
    this.#show({ id: id || newId(), inputs, ties, report: { ...report, verifier } });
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
