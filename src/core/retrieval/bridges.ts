// The second step of a search. "Where was the author of Emma born?" finds a passage on the novel, and
// only that passage has the name under which the rest of the answer stands.
// The figures were chosen on the tuning splits of bench/retrieval/quality.ts.

import type { Passage } from '../ports.ts';
import { terms } from '../text/words.ts';
import type { Bm25 } from './bm25.ts';
import { best, highest } from './scores.ts';

/** How many of the best passages are followed up. */
const FOLLOWED = 2;
/**
 * What a passage gets, as shares of the score of the one that points to it: for being named there, and
 * for having the words of the query that it lacks. It also keeps a share of its own score.
 */
const GAIN = { named: 0.45, rest: 0.45, own: 0.2 };
/** A name in the text counts for this much of one in the title. */
const IN_TEXT = 0.7;
/** A name that more passages have, in their text or as their title, leads to none in particular. */
const MOST = { inText: 8, inTitle: 3 };
const MAX_TITLE_TERMS = 7;
const NAME = /\p{Lu}[\p{L}\p{N}'’.-]*(?: \p{Lu}[\p{L}\p{N}'’-]*)+/gu;
/** A query that describes its subject and does not name it, as in "the country whose capital is Lima". */
const DESCRIBES = /\bthe (?:\p{Ll}+ ){1,2}(?:whose|that|which|where|who|with) /u;

/** What a title is about: "Peru" in "Peru: climate", and "Emma" in "Emma (novel)". */
function subjectOf(title: string): string {
  return terms(title.split(/: | \(|, /)[0]!).join(' ');
}

export class Bridges {
  /** The passages on each subject. */
  readonly #bySubject = new Map<string, number[]>();

  constructor(
    private readonly passages: readonly Passage[],
    private readonly keyword: Bm25,
  ) {
    let rows: number[] = [];
    passages.forEach(({ title }, row) => {
      if (title !== passages[row - 1]?.title) {
        const subject = subjectOf(title);
        this.#bySubject.set(subject, (rows = this.#bySubject.get(subject) ?? []));
      }
      rows.push(row);
    });
  }

  /** The subjects of titles that stand in this text as names, but not as part of a longer one. */
  #subjectsIn(text: string): string[] {
    const words = terms(text);
    const capitals = new Set(
      terms(text.match(/(?<![\p{L}\p{N}])[\p{Lu}\p{N}\p{Lo}]\S*/gu)?.join(' ') ?? ''),
    );
    const found = new Set<string>();
    for (let i = 0; i < words.length; i++) {
      for (let n = capitals.has(words[i]!) ? MAX_TITLE_TERMS : 0; n > 0; n--) {
        const own = words.slice(i, i + n);
        // A sentence's first word has a capital whatever it is.
        const isName = own.length === 1 || own.slice(1).some((word) => capitals.has(word));
        if (!isName || !this.#bySubject.has(own.join(' '))) continue;
        found.add(own.join(' '));
        i += n - 1;
        break;
      }
    }
    return [...found];
  }

  /** The passages whose subject the query names. */
  namedIn(query: string): number[] {
    return this.#subjectsIn(query).flatMap((subject) => this.#bySubject.get(subject)!);
  }

  /** How strongly this passage points to others, by a name that the query lacks. */
  #pointers(row: number, query: string, rest: Float32Array): Map<number, number> {
    const [{ title, text }, asked] = [this.passages[row]!, new Set(terms(query))];
    const isNew = (words: string[]): boolean => words.some((word) => !asked.has(word));
    const pointers = new Map<number, number>();
    for (const name of [title.split(/: | \(/)[0]!, ...(text.match(NAME) ?? [])]
      .map(terms)
      .filter(isNew)) {
      const holders = this.keyword.holdersOfAll(name);
      if (holders.length <= MOST.inText) for (const other of holders) pointers.set(other, IN_TEXT);
    }
    for (const subject of this.#subjectsIn(`${title}. ${text}`).filter((one) =>
      isNew(one.split(' ')),
    )) {
      const all = this.#bySubject.get(subject)!;
      const closest = best(
        Float32Array.from(all, (other) => rest[other]!),
        MOST.inTitle,
      ).map((i) => all[i]!);
      for (const other of all.length <= MOST.inTitle ? all : DESCRIBES.test(query) ? closest : [])
        pointers.set(other, 1);
    }
    pointers.delete(row);
    return pointers;
  }

  /** Raises the scores of the passages that the best ones point to, but never to the top. */
  follow(query: string, scores: Float32Array): void {
    const first = best(scores, FOLLOWED);
    const before = scores.slice();
    for (const row of first) {
      const { title, text } = this.passages[row]!;
      const held = new Set(terms(`${title} ${text}`));
      const lacking = terms(query).filter((term) => !held.has(term));
      if (lacking.length === 0) continue;
      const rest = this.keyword.scores(new Map(lacking.map((term) => [term, 1])));
      const most = highest(rest) || 1;
      for (const [other, strength] of this.#pointers(row, query, rest)) {
        const gain = strength * (GAIN.named + (GAIN.rest * rest[other]!) / most);
        const score = gain * before[row]! + GAIN.own * before[other]!;
        scores[other] = Math.max(scores[other]!, Math.min(score, 0.99 * before[first[0]!]!));
      }
    }
  }
}
