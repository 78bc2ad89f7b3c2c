// A checked report as one HTML file that prints well. It has no script and loads nothing.

import { el, htmlFile, Markup, type Child } from '../../text/markup.ts';
import { describeWorking } from '../../verify/report.ts';
import {
  BY_ME,
  describeOrigin,
  describeReference,
  describeSuggestion,
  missingIn,
  quotesOf,
  reasonOf,
  summaryOf,
  verdictOf,
} from '../describe.ts';
import { standing, type Claim, type Look, type Part, type Piece, type Report } from '../model.ts';
import { piecesNow, widthOf } from './pieces.ts';

const STYLE = `
body{font:11.5pt/1.55 Charter,Georgia,serif;color:#1f2328;max-width:46rem;margin:2rem auto;padding:0 1rem;overflow-wrap:anywhere}
h1,h2,h3,h4,h5,h6{line-height:1.25;break-after:avoid}h1{font-size:1.7em;margin:0}h2{font-size:1.35em}h3{font-size:1.15em}h4,h5,h6{font-size:1em}
header,.findings,.tag,.cite{font-family:system-ui,sans-serif}header{border-bottom:1px solid #8b8f98;margin-bottom:1.5rem}
header p,header li,.findings{font-size:.85em}header .summary{font-size:1.05em;font-weight:600}.soft,.cite{color:#5b616b}.cite{font-size:.8em}
li>p{margin:.2rem 0}table{border-collapse:collapse;width:100%;margin:1rem 0;font-size:.9em;overflow-wrap:break-word}td,th{border:1px solid #c9c7c0;padding:.25rem .5rem;text-align:start;vertical-align:top}
tr,.findings li{break-inside:avoid}pre{white-space:pre-wrap;font-size:.85em}blockquote{margin:.4rem 0;padding-inline-start:.8rem;border-inline-start:2px solid #c9c7c0}
.tag{font-size:.7rem;font-weight:600;white-space:nowrap;text-decoration:none;border:1px solid;border-radius:1em;padding:0 .45em;color:#7d5200}
.tag.supported{color:#1a6b3c;border-color:#b5d6c0}.tag.contradicted{color:#a8261c}.tag.mine{color:#24578f}.tag.unchecked{color:#5b616b}
.claim:is(.unconfirmed,.uncited){text-decoration:underline dotted #7d5200}.claim.contradicted{text-decoration:underline wavy #a8261c}
.findings{list-style:none;padding:0}.findings li{border-top:1px solid #e0ddd4;padding:.5rem 0}.findings p{margin:.2rem 0}.findings .tag{margin-inline-end:.4em}
@page{margin:18mm}@media print{body{margin:0;max-width:none}}`;

const TAG_OF: Record<Look, string> = {
  strong: 'strong',
  emphasis: 'em',
  code: 'code',
  link: 'u',
  raised: 'sup',
};
/** A sign beside each colour, for a page that is printed in black. */
const SIGNS: Partial<Record<string, string>> = { supported: '✓', contradicted: '✗' };

function words(pieces: readonly Piece[]): Child {
  return pieces.map(({ text, looks = [], cites }) =>
    cites
      ? el('span', { class: 'cite' }, text)
      : looks.reduce<Child>((inner, look) => el(TAG_OF[look], {}, inner), text),
  );
}

class Writing {
  /** Each claim that asserts something, with its number. */
  readonly numbers: Map<Claim, number>;

  constructor(private readonly report: Report) {
    const claims = report.claims.filter((claim) => standing(claim)?.verdict !== 'no-claim');
    this.numbers = new Map(claims.map((claim, i) => [claim, i + 1]));
  }

  #tag(claim: Claim, isInText: boolean): Child {
    const [number, sentence] = [this.numbers.get(claim), standing(claim)];
    if (!number) return '';
    const verdict = sentence?.verdict ?? 'unchecked';
    const said = sentence ? verdictOf(sentence) : 'Not checked';
    const shown = isInText && verdict === 'supported' ? '' : ` ${said}`;
    const [id, other] = isInText ? ['claim', 'finding'] : ['finding', 'claim'];
    return [
      el(
        'a',
        { class: `tag ${verdict}`, id: `${id}-${number}`, href: `#${other}-${number}` },
        `${number} ${SIGNS[verdict] ?? '?'}${shown}`,
      ),
      claim.byMe && [' ', el('span', { class: 'tag mine' }, BY_ME)],
    ];
  }

  #claim(index: number | undefined, pieces: readonly Piece[]): Child {
    const claim = this.report.claims[index!];
    if (!claim) return [words(pieces), ' '];
    const text = words(piecesNow([pieces], claim)[0]!);
    return [
      el('span', { class: `claim ${standing(claim)?.verdict}` }, text),
      '\u00a0',
      this.#tag(claim, true),
      ' ',
    ];
  }

  #table(table: Extract<Part, { kind: 'table' }>): Child {
    const { head, rows } = table;
    const width = widthOf(table);
    const line = (tag: string, cells: readonly Piece[][], last: Child): Markup =>
      el(
        'tr',
        {},
        Array.from({ length: width }, (_, i) => el(tag, { dir: 'auto' }, words(cells[i] ?? []))),
        el(tag, {}, last),
      );
    const body = rows.map(({ claim: index, cells }) => {
      const claim = this.report.claims[index!];
      return claim
        ? line('td', piecesNow(cells, claim), this.#tag(claim, true))
        : line('td', cells, '');
    });
    return el('table', {}, el('thead', {}, line('th', head, 'Verdict')), el('tbody', {}, body));
  }

  parts(parts: readonly Part[]): Child {
    return parts.map((part) => {
      switch (part.kind) {
        case 'heading':
          return el(`h${Math.min(6, part.level + 1)}`, { dir: 'auto' }, words(part.pieces));
        case 'paragraph':
          return el(
            'p',
            { dir: 'auto' },
            part.stretches.map(({ claim, pieces }) => this.#claim(claim, pieces)),
          );
        case 'list':
          return el(
            part.items[0]?.number === undefined ? 'ul' : 'ol',
            {},
            part.items.map((item) => el('li', { value: item.number }, this.parts(item.parts))),
          );
        case 'quote':
          return el('blockquote', {}, this.parts(part.parts));
        case 'table':
          return this.#table(part);
        case 'reference':
          return el(
            'p',
            { class: 'soft', dir: 'auto' },
            part.label && `[${part.label}] `,
            words(part.pieces),
          );
        case 'code':
          return el('pre', {}, part.text);
        case 'rule':
          return new Markup('<hr>');
      }
    });
  }

  finding(claim: Claim): Child {
    const { report } = this;
    const [sentence, { finding, accepted }] = [standing(claim), claim];
    const offered = accepted ? null : finding?.suggestion;
    const soft = (text: string): Child => text && el('p', { class: 'soft' }, text);
    const quotes = (judged: typeof offered): Child =>
      (judged ? quotesOf(judged, report) : []).map(({ passage, text }) =>
        el(
          'blockquote',
          {},
          el('p', { dir: 'auto' }, `“${text}”`),
          soft(describeOrigin(passage, report)),
        ),
      );
    return el(
      'li',
      {},
      el('p', { dir: 'auto' }, this.#tag(claim, false), ' ', el('strong', {}, claim.text)),
      sentence && [reasonOf(sentence), ...describeWorking(sentence)].map(soft),
      quotes(sentence),
      offered &&
        sentence!.verdict !== 'supported' && [
          soft(`Suggestion: ${describeSuggestion(finding!)}`),
          quotes(offered),
        ],
    );
  }
}

export function htmlOf(report: Report): string {
  const date = new Date(report.checked).toLocaleDateString('en-GB', { dateStyle: 'long' });
  const writing = new Writing(report);
  const missing = missingIn(report).map((one) => el('li', { dir: 'auto' }, describeReference(one)));
  const header = el(
    'header',
    {},
    el('h1', { dir: 'auto' }, `Check of “${report.title}”`),
    el('p', { class: 'summary' }, `${summaryOf(report)}.`),
    el(
      'p',
      { class: 'soft' },
      `Checked on ${date} by Citeloop, with ${report.verifier}. A verdict is evidence, not proof.`,
    ),
    report.supplied.length > 0 &&
      el('p', { class: 'soft' }, `Sources read: ${report.supplied.join(', ')}.`),
    report.notes.map((note) => el('p', {}, note)),
    missing.length > 0 && [
      el('p', {}, el('strong', {}, 'Not supplied, and so not read:')),
      el('ul', {}, missing),
    ],
  );
  const findings = [...writing.numbers.keys()].map((claim) => writing.finding(claim));
  const main = el(
    'main',
    {},
    writing.parts(report.parts),
    el('h2', {}, 'The evidence for each claim'),
    el('ol', { class: 'findings' }, findings),
  );
  return htmlFile(`Check of ${report.title}`, STYLE, [header, main]);
}
