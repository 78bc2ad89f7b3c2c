// What a check is to be run on, and what it can take over from the one before.

import { Problem } from '../../core/errors.ts';
import { checkLength } from '../../core/report/limits.ts';
import type { Claim, Report } from '../../core/report/model.ts';
import { withClaimAs } from '../../core/report/write/markdown.ts';
import type { Inputs, SavedCheck } from '../../library/checks.ts';
import type { Collection } from '../../library/collection.ts';

/** With no `id`, it is not yet known whether it is a new check. `earlier` lends its findings and choices. */
export type Plan = Pick<SavedCheck, 'inputs' | 'ties'> & { id?: string; earlier?: Report };

function sourcesOf({ pasted, files, collection, against }: Inputs): string {
  return JSON.stringify([
    against,
    pasted,
    files.map(({ name, digest }) => [name, digest]),
    collection,
  ]);
}

/** Only "checked by me" outlasts a change of sources or of the verifier. */
export function withoutFindings(report: Report): Report {
  const claims = report.claims.map((claim) => ({
    ...claim,
    finding: undefined,
    accepted: undefined,
  }));
  return { ...report, passages: [], claims };
}

/** Whether it is the same report after some editing, and not another that was pasted over it. */
export function isVersionOf({ claims }: Report, earlier: Report): boolean {
  const known = new Set(earlier.claims.map(({ text }) => text));
  return (
    2 * claims.filter(({ text }) => known.has(text)).length >= Math.max(known.size, claims.length)
  );
}

/** For what stands in the form. `chosen` is the Library's collection, if it is not the bundled one. */
export function planOf(
  form: Inputs,
  chosen: Collection | undefined,
  last: SavedCheck | null,
): Plan {
  const collection = chosen && { id: chosen.id, revision: chosen.revision };
  const inputs: Inputs =
    form.against === 'own'
      ? { ...form, collection: undefined }
      : { ...form, pasted: '', files: [], collection };
  if (!inputs.draft.markdown.trim())
    throw new Problem('input', 'The answer is empty. Paste one, or open its file.');
  checkLength(inputs.draft);
  if (inputs.against === 'own' && !inputs.pasted.trim() && inputs.files.length === 0)
    throw new Problem(
      'input',
      'There are no sources. Paste their text, add their files, or choose a collection.',
    );
  if (!last) return { inputs, ties: {} };
  const hasSameSources = sourcesOf(last.inputs) === sourcesOf(inputs);
  return {
    inputs,
    ties: last.ties,
    earlier: hasSameSources ? last.report : withoutFindings(last.report),
  };
}

/** The same inputs, with one claim in other words. */
export function withEdit({ inputs, report }: SavedCheck, claim: Claim, text: string): Inputs {
  const growth = text.length - (claim.end - claim.start);
  const pages = inputs.draft.pages?.map((one) =>
    one.start > claim.start ? { ...one, start: one.start + growth } : one,
  );
  return {
    ...inputs,
    draft: { ...inputs.draft, markdown: withClaimAs(report, claim, text), pages },
  };
}
