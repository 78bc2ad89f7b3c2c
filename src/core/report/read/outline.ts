// Walks through a report, and gives each claim the headings, lead-ins and citations that it inherits.

import { wording } from '../../text/answer.ts';
import { SOURCE_COLUMN } from '../../text/table-words.ts';
import { terms } from '../../text/words.ts';
import { hasVerb, opensWithPronoun } from '../../verify/pronouns.ts';
import { isTelling } from '../heading-words.ts';
import type { Part, Stretch } from '../model.ts';
import { findCitations } from './citations.ts';
import type { Inheritance, ReadClaim } from './claim.ts';
import { sliceOf, type Line } from './line.ts';
import { SOURCE_LEAD, withEntries } from './lists.ts';
import { nodesOf, type Node } from './nodes.ts';
import { References, type Reference } from './references.ts';
import {
  ENDS_SENTENCE,
  labelOf,
  LEADS_IN,
  looksLikeHeading,
  mayClaim,
  NAMES_SUBJECT,
  roleOf,
  STANDS_FOR_ITEMS,
} from './roles.ts';
import { rowsOf } from './rows.ts';
import { sentencesOf, type ReadSentence } from './sentences.ts';
import { Words } from './words.ts';

export interface ReadReport {
  parts: Part[];
  claims: ReadClaim[];
  references: Reference[];
}

/** Of a line that only looks like a heading. It ends at any real one. */
const TYPED_LEVEL = 7;
const MAX_BEFORE = 12;
const NOTHING: Inheritance = { context: [], inherited: [] };

function under(outer: Inheritance, inner: Inheritance): Inheritance {
  return {
    context: [...outer.context, ...inner.context],
    inherited: inner.inherited.length > 0 ? inner.inherited : outer.inherited,
  };
}

function subjectOf(heading: string): string {
  const words = heading.replace(/^\d{1,2}[.)] /, '').split(' ');
  return terms(words.filter(isTelling).join(' ')).join();
}

class Walk {
  readonly claims: ReadClaim[] = [];
  readonly #headings: (Inheritance & { level: number })[] = [];
  /** The sentences since the last heading. */
  #before: string[] = [];

  constructor(
    private readonly markdown: string,
    private readonly references: References,
    private readonly isAnswer: boolean,
  ) {}

  #words(line: Line, isAnnounced = false): Words {
    return new Words(line, findCitations(line, this.references, this.markdown, isAnnounced));
  }

  /** Returns its position. */
  #add(claim: Omit<ReadClaim, 'context' | 'inherited' | 'before'>, around: Inheritance): number {
    const { text, role, statements, placed, citeAt, start, end } = claim;
    const before = opensWithPronoun(text) ? this.#before.slice(-MAX_BEFORE) : [];
    if (role !== 'title' && statements.length === 1) this.#before.push(text);
    const inheritance = [...this.#headings, around].reduce<Inheritance>(under, NOTHING);
    return (
      this.claims.push({
        text,
        role,
        statements,
        placed,
        citeAt,
        start,
        end,
        before,
        ...inheritance,
      }) - 1
    );
  }

  #open(level: number, words: Words): void {
    while (this.#headings.length > 0 && this.#headings.at(-1)!.level >= level) this.#headings.pop();
    this.#headings.push({ level, context: [words.text], inherited: words.citations });
    this.#before = [];
  }

  /** `leadIn` stands just above it, and may name the subject of all the headings that follow. */
  #heading(level: number, words: Words, leadIn = ''): Part {
    const subject = NAMES_SUBJECT.exec(leadIn)?.[1];
    if (subject && !this.#headings.some((open) => open.level >= level))
      this.#headings.push({ level: level - 0.5, context: [subject], inherited: [] });
    const found = sentencesOf(words);
    if (found.length > 0)
      this.#add(
        {
          ...found[0]!,
          text: words.text.trim(),
          end: found.at(-1)!.end,
          role: this.isAnswer && words.marks.length > 0 ? 'sentence' : 'title',
        },
        NOTHING,
      );
    this.#open(level, words);
    return { kind: 'heading', level: level === TYPED_LEVEL ? 4 : level, pieces: words.pieces() };
  }

  #paragraph(
    words: Words,
    around: Inheritance,
    isPoint: boolean,
    leads: boolean,
  ): { stretches: Stretch[]; gives: Inheritance } {
    const found = sentencesOf(words);
    const label = labelOf(words);
    // After "**Diet.**", "it" is the section's subject, and no longer anything in the paragraph above.
    if (label && !isPoint && this.#headings.length > 0) this.#before = [];
    const own = ({ placed }: ReadSentence): Inheritance['inherited'] =>
      placed.flatMap(({ citations }) => citations);
    const stretches = found.map((sentence, i): Stretch => {
      const { text, pieces } = sentence;
      // Chatbots cite once, after the full stop that ends several sentences.
      const next = this.isAnswer
        ? undefined
        : found.slice(i + 1).find((later) => own(later).length > 0);
      const reaching = next?.citesAfter && next === found.at(-1) ? own(next) : [];
      const role = roleOf(text, {
        label: i === 0 && found.length > 1 ? label : undefined,
        leads: leads && i === found.length - 1,
        completes: isPoint && i === 0 && around.context.length + this.#headings.length > 0,
      });
      const predicate = role === 'fact' && STANDS_FOR_ITEMS.exec(around.context.at(-1) ?? '')?.[1];
      const statements = predicate
        ? [{ ...sentence.statements[0]!, text: `${wording(text)} ${predicate}.` }]
        : sentence.statements;
      const outer = predicate ? { ...around, context: around.context.slice(0, -1) } : around;
      const inner = { context: i > 0 && label ? [label] : [], inherited: reaching };
      return { claim: this.#add({ ...sentence, statements, role }, under(outer, inner)), pieces };
    });
    const last = found.at(-1);
    if (!last) return { stretches: [{ pieces: words.pieces() }], gives: NOTHING };
    const introduces = !ENDS_SENTENCE.test(last.text);
    const context = [
      ...(label && (found.length > 1 || !introduces) ? [label] : []),
      ...(introduces ? [last.text] : []),
    ];
    return { stretches, gives: { context, inherited: introduces ? own(last) : [] } };
  }

  #table(rows: readonly Line[][], around: Inheritance): Part {
    const head = rows[0] ?? [];
    // A column of sources holds citations, but "Source" may as well head "Coal" and "Wind".
    const namesSources = (column: number): boolean =>
      column > 0 && SOURCE_COLUMN.test(head[column]?.text ?? '');
    const cells = rows.map((row, r) =>
      row.map((line, column) =>
        this.#words(
          { ...line, text: line.text.replaceAll('\n', ' ') },
          r > 0 && namesSources(column) && this.#namesSource(line),
        ),
      ),
    );
    const caption = [...this.#headings.slice(-1), around]
      .flatMap(({ context }) => context)
      .join(' ');
    const inherited = cells[0]?.flatMap(({ citations }) => citations) ?? [];
    const from = this.claims.length;
    const shown = rowsOf(cells, caption).map((row) => ({
      cells: row.cells,
      ...(row.claim && {
        claim: this.#add(
          { ...row.claim, role: 'fact' },
          under(around, { context: row.group ? [row.group] : [], inherited }),
        ),
      }),
    }));
    // A table that has a row or column for its heading's subject compares that with others.
    const named = [...(cells[0] ?? []), ...cells.flatMap((row) => row.slice(0, 1))];
    const names = new Set(named.map(({ text }) => terms(text).join()).filter(Boolean));
    for (const claim of this.claims.slice(from))
      claim.context = claim.context.filter((heading) => !names.has(subjectOf(heading)));
    return { kind: 'table', head: cells[0]?.map((cell) => cell.pieces()) ?? [], rows: shown };
  }

  /** Whether bare words can be told to name a source: a number, a file, a page, a year, or an entry of the list. */
  #namesSource({ text }: Line): boolean {
    return (
      /\d|\.\p{Ll}{2,4}\b/u.test(text) ||
      this.references.all.some((one) => one.listed && text.length > 3 && one.text.includes(text))
    );
  }

  /** A line such as "Source: [2]", which cites for what stands above it. */
  #sourceLine(line: Line): Words | undefined {
    const lead = SOURCE_LEAD.exec(line.text)?.[0] ?? '';
    const rest = sliceOf(
      line,
      lead.length,
      line.text.length - Number(lead.startsWith('(') && line.text.endsWith(')')),
    );
    const words = this.#words(rest, lead !== '' && this.#namesSource(rest) && !hasVerb(rest.text));
    const linksOnly = words.marks.reduce(
      (text, { start, end }) => text.slice(0, start).padEnd(end) + text.slice(end),
      rest.text,
    );
    return words.citations.length > 0 && !/[\p{L}\p{N}]/u.test(linksOnly.replace(/\band\b/g, ''))
      ? words
      : undefined;
  }

  parts(nodes: readonly Node[], around: Inheritance, inItem = false): Part[] {
    /** What the paragraph above gives to a list or table, and where the claims of the part above start. */
    let [lead, from] = [NOTHING, inItem ? Math.max(0, this.claims.length - 1) : this.claims.length];
    return nodes.map((node, i): Part => {
      const [given, earlier, next] = [under(around, lead), from, nodes[i + 1]];
      const isPoint =
        (inItem && i === 0) ||
        (lead.context.length > 0 &&
          node.kind === 'paragraph' &&
          !ENDS_SENTENCE.test(this.#words(node.line).text));
      const above = lead.context.at(-1);
      if (!isPoint) [lead, from] = [NOTHING, this.claims.length];
      if (node.kind === 'heading') return this.#heading(node.level, this.#words(node.line), above);
      if (node.kind === 'entry')
        return {
          kind: 'reference',
          label: node.label?.replace(/^\^/, '') ?? '',
          pieces: new Words(node.line, []).pieces(),
        };
      if (node.kind === 'quote') return { kind: 'quote', parts: this.parts(node.nodes, given) };
      if (node.kind === 'table') return this.#table(node.rows, given);
      if (node.kind === 'list') {
        const before = this.#before;
        const items = node.items.map(({ number, nodes: inner }) => {
          // "It" in a bullet is what the list is about, and not the bullet above.
          if (given.context.length + this.#headings.length > 0) this.#before = [...before];
          return { ...(number !== undefined && { number }), parts: this.parts(inner, given, true) };
        });
        return { kind: 'list', items };
      }
      if (node.kind !== 'paragraph') return node;

      const cited = this.#sourceLine(node.line);
      if (cited) {
        for (const claim of this.claims.slice(earlier)) claim.inherited = cited.citations;
        return { kind: 'paragraph', stretches: [{ pieces: new Words(node.line, []).pieces() }] };
      }
      const words = this.#words(node.line);
      const isTitle = !inItem && looksLikeHeading(words, next, isPoint);
      if (isTitle && !mayClaim(words)) {
        lead = NOTHING;
        return this.#heading(TYPED_LEVEL, words, above);
      }
      const leads = next !== undefined && /list|table/.test(next.kind);
      const { stretches, gives } = this.#paragraph(
        words,
        isPoint || LEADS_IN.test(given.context.at(-1) ?? '') ? given : around,
        isPoint,
        leads,
      );
      if (isTitle) this.#open(TYPED_LEVEL, words);
      else if ((leads || LEADS_IN.test(words.text) || inItem) && !(isPoint && !inItem))
        lead = gives;
      return { kind: 'paragraph', stretches };
    });
  }
}

export interface ReadingChoices {
  /** In an answer with numbered passages, each sentence cites for itself, and a heading that cites is a claim. */
  isAnswer?: boolean;
  isSupplied?: (reference: Reference) => boolean;
}

export function readReport(
  markdown: string,
  { isAnswer = false, isSupplied = () => false }: ReadingChoices = {},
): ReadReport {
  const nodes = withEntries(nodesOf(markdown));
  const references = new References(nodes, isSupplied);
  const walk = new Walk(markdown, references, isAnswer);
  const parts = walk.parts(nodes, NOTHING);
  return { parts, claims: walk.claims, references: references.all };
}
