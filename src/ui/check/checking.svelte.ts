// The state of the Check place.

import { SvelteSet } from 'svelte/reactivity';
import { readPasted } from '../../core/documents/pasted.ts';
import { Problem } from '../../core/errors.ts';
import type { Passage } from '../../core/ports.ts';
import { audit, type Audit } from '../../core/verify/audit.ts';
import { languageWarning } from '../../core/verify/language.ts';
import { withAccepted } from '../../core/verify/report.ts';
import { readSubmission, type Submission } from '../../core/verify/submission.ts';
import { ModelJob } from '../session/job.svelte.ts';
import type { Session } from '../session/session.ts';

export interface Result extends Audit {
  /** The sentences in the answer; `findings` has fewer until it is done, or if it was stopped. */
  total: number;
  done: boolean;
  verifier: string;
  notes: string[];
}

export class Checking {
  answer: string = $state('');
  sources: string = $state('');
  against: 'pasted' | 'collection' = $state('pasted');
  result: Result | null = $state.raw(null);
  /** The positions of the findings whose suggestion has been accepted. */
  readonly accepted = new SvelteSet<number>();
  readonly job: ModelJob;

  constructor(private readonly session: Session) {
    this.job = new ModelJob(session, { needs: () => [{ verifier: session.inventory.verifier }] });
  }

  submit(): void {
    if (this.session.loaded.busy) return;
    try {
      const sources = this.against === 'pasted' ? readPasted(this.sources) : null;
      this.#check(readSubmission(this.answer, sources), sources);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.job.stop();
      this.job.failure = error;
    }
  }

  #check({ sentences, notes }: Submission, pasted: Passage[] | null): void {
    this.result = null;
    const { library, search } = this.session;
    void this.job.start(async (ports, signal) => {
      const verifier = ports.verifier!;
      this.accepted.clear();
      const total = sentences.length;
      let soFar: Audit = { sources: pasted ?? [], findings: [] };
      const show = (done: boolean, more: (string | null)[] = []): void => {
        const all = [...notes, ...more].filter((note) => note !== null);
        this.result = { ...soFar, total, done, verifier: verifier.id, notes: all };
      };
      show(false);
      try {
        await audit(sentences, soFar.sources, verifier, {
          retriever: pasted ? undefined : search.retrieverFor(library.chosen?.id),
          signal,
          onUpdate(update) {
            soFar = update;
            show(false);
          },
        });
      } finally {
        const { findings, sources } = soFar;
        const best = withAccepted(findings, () => true);
        show(true, [
          findings.length < total ? `Stopped after ${findings.length} of ${total}.` : null,
          await languageWarning(best, sources, verifier),
        ]);
      }
    });
  }
}
