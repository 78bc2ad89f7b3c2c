// The retriever: keyword search at once, fused with dense search as soon as an embedder is attached.
// docs/using/search.md says how it follows a question.

import { Problem } from '../errors.ts';
import type { Embedder, Passage, Retrieval, Retriever, SearchScope } from '../ports.ts';
import { isName, isStatement, listedIn, MAX_SUBJECTS, type Listed } from '../text/subjects.ts';
import { terms } from '../text/words.ts';
import { Bm25 } from './bm25.ts';
import { Files } from './files.ts';
import { Meaning } from './meaning.ts';
import { Ranking, type Ranked } from './ranking.ts';
import { best } from './scores.ts';
import { Spelling } from './spelling.ts';
import type { Vectors } from './vectors.ts';

/** How many of the best keyword hits are embedded for a query, where they have no vector yet. */
const EMBEDDED_FIRST = 40;
/** What a passage keeps of its score for each better one from its page. */
const SAME_PAGE = 0.85;
/** How many passages are read to see whether some words are a phrase. */
const PHRASE_PASSAGES = 50;

export interface SearchOptions extends SearchScope {
  /** False searches by keyword alone. */
  byMeaning?: boolean;
}

/** `rows` are the positions of its best passages. */
type Found = Listed & { rows: number[] };

/** Names take turns for the places. Two other words may be no subjects at all, and get one place each. */
function shareOut(
  subjects: readonly Found[],
  overall: number[],
  k: number,
  scores: Float32Array,
): number[] {
  const areNames = subjects.length > 2 || subjects.every(({ name }) => isName(name));
  const turns = areNames && subjects.length > 0 ? Math.max(1, Math.floor(k / subjects.length)) : 1;
  const inTurn = (turn: number): number[] => subjects.flatMap(({ rows }) => rows[turn] ?? []);
  const theirs = Array.from({ length: turns }, (_, turn) => inTurn(turn)).flat();
  const first = new Set(areNames ? inTurn(0) : []);
  return [...new Set([...theirs, ...overall])]
    .slice(0, k)
    .sort((a, b) => Number(first.has(b)) - Number(first.has(a)) || scores[b]! - scores[a]!);
}

/**
 * @example
 * const search = new Search([{ id: 'a', title: 'Peru', text: 'Lima is the capital.' }]);
 * const { hits } = await search.search('capital of Peru', 5);
 */
export class Search implements Retriever {
  readonly #keyword: Bm25;
  readonly #files: Files;
  readonly #ranking: Ranking;
  readonly #spelling: Spelling;
  #meaning?: Meaning;

  constructor(readonly passages: readonly Passage[]) {
    this.#keyword = new Bm25(passages);
    this.#files = new Files(passages, this.#keyword);
    this.#ranking = new Ranking(passages, this.#keyword, this.#files);
    this.#spelling = new Spelling(passages, this.#keyword);
  }

  /** With no vectors, or rows of zeros among them, a search makes those that it needs most. */
  attach(vectors: Vectors | null, embedder: Embedder): void {
    if (vectors && vectors.embedder !== embedder.id) {
      throw new Problem(
        'input',
        `The index was embedded by ${vectors.embedder}, not ${embedder.id}. Build it again.`,
      );
    }
    if (this.#meaning?.embedder === embedder) this.#meaning.vectors = vectors;
    else this.#meaning = new Meaning(this.passages, embedder, vectors);
  }

  async files(): Promise<string[]> {
    return this.#files.names;
  }

  async read(files: readonly string[]): Promise<Passage[]> {
    return files.flatMap((file) => this.#files.rowsOf(file)).map((row) => this.passages[row]!);
  }

  #isPhrase(words: string): boolean {
    const phrase = words.toLowerCase().replace(/['’]s$/, '');
    const holders = this.#keyword.holdersOfAll(terms(words)).subarray(0, PHRASE_PASSAGES);
    const { length } = holders.filter((row) => {
      const { title, text } = this.passages[row]!;
      return `${title} ${text}`.toLowerCase().includes(phrase);
    });
    // Two countries are sometimes named side by side. The parts of one name mostly are.
    const alone = terms(words).map((term) => this.#keyword.holders(term).length);
    return length > 0 && (!isName(words) || length >= Math.min(PHRASE_PASSAGES, ...alone) / 2);
  }

  /** The best passages on one of the things that a query lists. Those on a name must have it, or be in its file. */
  #bestOn({ name }: Listed, { scores, naming }: Ranked, k: number): number[] {
    const namesFile =
      naming?.files.length && terms(name).some((term) => naming.terms.has(term) || /\d/.test(term));
    if (!isName(name) || namesFile) return best(scores, k);
    const holders = this.#keyword.holdersOfAll(terms(name));
    return best(
      Float32Array.from(holders, (row) => scores[row]!),
      k,
    ).map((i) => holders[i]!);
  }

  /** The best k, once further passages from one page have had their scores lowered. */
  #acrossPages(scores: Float32Array, k: number): number[] {
    const seen = new Map<string, number>();
    for (const row of best(scores, 3 * k)) {
      const { source, page } = this.passages[row]!;
      const times = page ? (seen.get(`${source} ${page}`) ?? 0) : 0;
      seen.set(`${source} ${page}`, times + 1);
      scores[row]! *= SAME_PAGE ** times;
    }
    return best(scores, k);
  }

  /** A boolean in place of the options is `byMeaning`. */
  async search(typed: string, k: number, given: SearchOptions | boolean = {}): Promise<Retrieval> {
    const { byMeaning = true, ...scope }: SearchOptions =
      typeof given === 'boolean' ? { byMeaning: given } : given;
    const meaning = byMeaning ? this.#meaning : undefined;
    const query = this.#spelling.correct(typed, (word) => this.#files.has(word));
    const { scores, naming } = await this.#ranking.rank(
      { query, typed },
      scope,
      meaning,
      EMBEDDED_FIRST,
    );

    const listed = isStatement(query) ? [] : listedIn(query, (words) => this.#isPhrase(words));
    let subjects: Found[] = [];
    for (const [i, one] of listed.entries()) {
      const ranked =
        i < MAX_SUBJECTS &&
        (await this.#ranking.rank(
          { query: one.question, typed },
          scope,
          meaning,
          Math.ceil(EMBEDDED_FIRST / 2 / listed.length),
        ));
      subjects.push({ ...one, rows: ranked ? this.#bestOn(one, ranked, k) : [] });
    }
    // What one passage has together is one subject.
    if (new Set(subjects.slice(0, MAX_SUBJECTS).map(({ rows }) => rows[0])).size < 2) subjects = [];

    const rows = shareOut(subjects, this.#acrossPages(scores, k), k, scores);
    const idsOf = (own: number[]): string[] =>
      own.filter((row) => rows.includes(row)).map((row) => this.passages[row]!.id);
    return {
      hits: rows.map((row) => ({ ...this.passages[row]!, score: scores[row]! })),
      method: meaning ? 'fused' : 'keyword',
      ...(query !== typed && { searched: query }),
      ...(subjects.length > 0 && {
        subjects: subjects.map(({ rows: own, ...one }) => ({ ...one, passages: idsOf(own) })),
      }),
      ...(naming?.files.length && { named: naming.files }),
    };
  }
}
