// Works out the least change to the Markdown that makes a claim cite other sources, in the report's own style.

import type { Passage } from '../../ports.ts';
import type { Cite, Edit } from '../model.ts';
import type { Prepared, Tied, TiedClaim } from '../prepare.ts';
import type { Citation } from '../read/citations.ts';
import { A_FILE } from '../read/names.ts';
import { escaped } from './markdown.ts';

type Written = Pick<Citation, 'label' | 'written'>;

/** As the report already cites this source, or else by its number, or else by its name and page. */
function citationFor(
  passage: Passage,
  prepared: Prepared,
  numberOf: (passage: Passage) => number,
): Written {
  const source = prepared.sources.ownerOf(passage);
  const own = prepared.references.filter((reference) => source && reference.source === source);
  const cited = prepared.citations.find(
    (one) =>
      source &&
      one.source === source &&
      !one.doubtful &&
      (one.pages.length === 0 || one.pages.includes(passage.page ?? 0)) &&
      /^[[(<\\¹²³⁴-⁹]/.test(one.written),
  );
  if (cited && !prepared.isAnswer) return cited;
  const label = own.find(({ written }) => written)?.written;
  if (label) return { label, written: label };
  const isFree = (number?: number): boolean =>
    prepared.references.every((one) => one.number !== number || one.source === source);
  const isPasted = passage.source === undefined;
  const number = prepared.isAnswer
    ? numberOf(passage)
    : (own[0]?.number ??
      source!.number ??
      (isPasted && isFree(source!.position) ? source!.position : undefined));
  if (number) return { label: `[${number}]`, written: `[${number}]` };
  const authored = own.find((one) => one.listed && one.label);
  if (authored) return { label: authored.label, written: `(${escaped(authored.label)})` };
  const name = A_FILE.test(source!.name) ? source!.name : passage.title || source!.name;
  const named = `${name.replace(/[[\];]/g, ' ')}${passage.page ? `, p. ${passage.page}` : ''}`;
  const isPlain = A_FILE.test(name) && name.split(' ').length < 7;
  return {
    label: named,
    written: `[${isPlain ? '' : 'Source: '}${escaped(named).replaceAll('|', '\\|')}]`,
  };
}

function together(citations: readonly Written[]): string {
  const written = citations.map((one) => one.written);
  return written.reduce(
    (all, one) => all + (/^\[\^?[\d_]+\]$/.test(one) || !all ? '' : ' ') + one,
    '',
  );
}

/**
 * The edits that make the claim cite the sources of these passages, and no other that was supplied.
 * A citation of a missing source stays, since nothing is known against it. In an answer, a number with no passage goes.
 */
export function reciting(
  claim: TiedClaim,
  passages: readonly Passage[],
  prepared: Prepared,
  numberOf: (passage: Passage) => number,
): { edits: Edit[]; cites: Cite[] } {
  const { sources, references, isAnswer } = prepared;
  const wanted = new Map(
    passages
      .toSorted((a, b) => numberOf(a) - numberOf(b))
      .map((passage) => [sources.ownerOf(passage) ?? passage, passage]),
  );
  const sourceOf = ({ reference }: Citation): Tied['source'] =>
    references.find(({ key }) => key === reference.key)?.source;
  const stays = (citation: Citation): boolean =>
    sourceOf(citation)
      ? wanted.has(sourceOf(citation)!)
      : !isAnswer || citation.reference.number === undefined;
  const own = claim.placed.flatMap(({ citations, role }) =>
    citations.filter((one) => role === 'inText' || stays(one)),
  );
  const isCited = (among: readonly Citation[], source: unknown): boolean =>
    among.some((one) => sourceOf(one) === source);
  // A claim that gains a citation of its own no longer inherits any.
  const kept =
    [...wanted.keys()].every((source) => isCited(claim.citations, source)) && own.length === 0
      ? claim.citations
      : own;
  const added = [...wanted]
    .filter(([source]) => !isCited(kept, source))
    .map(([source, passage]) => ({
      ...citationFor(passage, prepared, numberOf),
      source: 'name' in source ? source.name : passage.id,
    }));

  const groups = claim.placed.filter(({ role }) => role !== 'inText');
  const changed = groups.filter(({ citations }) => !citations.every(stays));
  const home = changed.find(({ role }) => role === 'needed') ?? changed.at(-1);
  const edits = changed.flatMap((group): Edit[] => {
    const text = together([...group.citations.filter(stays), ...(group === home ? added : [])]);
    if (text) return [{ start: group.start, end: group.end, text }];
    return [
      group.role === 'needed'
        ? { ...group, text: together([...kept, ...added]) }
        : { start: group.from, end: group.end, text },
    ];
  });
  if (!home && added.length > 0) {
    const last = groups.findLast(({ role, citations }) => role === 'apart' && citations.length > 0);
    const [at, text] = [last?.end ?? claim.citeAt, together(added)];
    const abuts =
      /^[¹²³⁴-⁹<]|^\[\^/.test(text) ||
      (last &&
        /^\[\d+\]/.test(text) &&
        last.citations.every(({ written }) => /^\[\d+\]$/.test(written)));
    edits.push({
      start: at,
      end: at,
      text: abuts && (last || !/^[¹²³⁴-⁹<]/.test(text)) ? text : ` ${text}`,
    });
  }
  return {
    edits: edits
      .map(({ start, end, text }) => ({ start: start - claim.start, end: end - claim.start, text }))
      .sort((a, b) => a.start - b.start),
    cites: [
      ...kept.map((one) => ({ label: one.label, source: sourceOf(one)?.name ?? null })),
      ...added.map(({ label, source }) => ({ label, source })),
    ],
  };
}
