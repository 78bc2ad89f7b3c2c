// Scores every passage for one query: by its words and its meaning, the files and subjects that it names,
// the turns before it, and what the best passages point to.

import type { Passage, SearchScope } from '../ports.ts';
import { isStatement } from '../text/subjects.ts';
import { terms } from '../text/words.ts';
import { weighted, type Bm25, type Weighted } from './bm25.ts';
import { Bridges } from './bridges.ts';
import { inConversation } from './conversation.ts';
import { yearsIn, type Files, type Naming } from './files.ts';
import type { Meaning } from './meaning.ts';
import { best, DENSE_WEIGHT, fuse, multiply } from './scores.ts';

// These were chosen on the tuning splits of bench/retrieval/quality.ts.
/** What a word counts for once it has chosen the file. */
const NAMING_WEIGHT = 0.2;
/** What a passage's score is multiplied by if the query names its subject. */
const TITLE_GAIN = 1.2;
/** Keywords count for less if the collection has a smaller share of them, as for another language. */
const KNOWN_SHARE = 0.6;
/** A question that names files of fewer passages may need another file for its second step. */
const SHORT_FILE = 10;

/** In a query of up to this many terms, a corrected word counts as much as any other. */
const SHORT_QUERY = 4;

/** How many of the best passages are read for the query's phrases, and what one gains if it has them all. */
const PHRASES = { passages: 20, gain: 0.4 };

interface Query {
  query: string;
  /** Before its spelling was corrected. */
  typed: string;
}

export interface Ranked {
  scores: Float32Array;
  naming?: Naming;
}

function termsOf({ query, typed }: Query, naming?: Naming): Weighted {
  const [wanted, asTyped] = [weighted(query), weighted(typed)];
  // A correction is a guess. The more other words there are to go by, the less it needs to count.
  const trust = Math.min(1, SHORT_QUERY / wanted.size);
  for (const [term, weight] of wanted) if (!asTyped.has(term)) wanted.set(term, trust * weight);
  // A table says "2017" where an analyst says "FY2017".
  for (const year of yearsIn(query)) wanted.set(String(year), 1);
  for (const term of naming?.terms ?? []) wanted.set(term, NAMING_WEIGHT);
  return wanted;
}

function pairsIn(text: string): Set<string> {
  const words = terms(text);
  return new Set(words.slice(1).map((word, i) => `${words[i]} ${word}`));
}

export class Ranking {
  readonly #bridges: Bridges;

  constructor(
    private readonly passages: readonly Passage[],
    private readonly keyword: Bm25,
    private readonly files: Files,
  ) {
    this.#bridges = new Bridges(passages, keyword);
  }

  /** What each passage's score is multiplied by. It is 0 outside the chosen files. */
  #weights(query: string, { files, earlier = [] }: SearchScope, naming?: Naming): Float32Array {
    // A question that names no file is likely to be about the last one's.
    const before = earlier.at(-1) && this.files.named(earlier.at(-1)!.question);
    const weights =
      naming?.weights ??
      before?.weights.map(Math.sqrt) ??
      new Float32Array(this.passages.length).fill(1);
    if (!naming) for (const row of this.#bridges.namedIn(query)) weights[row]! *= TITLE_GAIN;
    if (!files?.length) return weights;
    const kept = new Float32Array(weights.length);
    for (const file of files) for (const row of this.files.rowsOf(file)) kept[row] = weights[row]!;
    return kept;
  }

  /** Raises those of the best passages in which the query's words also stand side by side. */
  #favourPhrases(query: string, scores: Float32Array): void {
    const wanted = [...pairsIn(query)];
    if (wanted.length === 0) return;
    for (const row of best(scores, PHRASES.passages)) {
      const { title, text } = this.passages[row]!;
      const held = pairsIn(`${title}. ${text}`);
      scores[row]! *=
        1 + (PHRASES.gain * wanted.filter((pair) => held.has(pair)).length) / wanted.length;
    }
  }

  /** With `meaning`, the best keyword hits get vectors if they lack them, up to `embedded`. */
  async rank(
    { query, typed }: Query,
    scope: SearchScope,
    meaning: Meaning | undefined,
    embedded: number,
  ): Promise<Ranked> {
    const naming = this.files.named(query);
    const [wanted, weights] = [
      termsOf({ query, typed }, naming),
      this.#weights(query, scope, naming),
    ];
    let scores = multiply(this.keyword.scores(wanted), weights);
    this.#favourPhrases(query, scores);
    if (meaning) {
      const cosines = multiply(await meaning.cosines(query, best(scores, embedded)), weights, 1);
      const known = [...wanted.keys()].filter((term) => this.keyword.holders(term).length > 0);
      const trust = Math.min(1, known.length / wanted.size / KNOWN_SHARE || 0) ** 2;
      scores = fuse(scores, cosines, 1 - trust * (1 - DENSE_WEIGHT));
    }
    if (scope.earlier?.length) scores = inConversation(scores, scope.earlier, this.keyword);
    const named = (naming?.files ?? []).flatMap((file) => this.files.rowsOf(file));
    if (named.length < SHORT_FILE && !isStatement(query)) this.#bridges.follow(query, scores);
    if (scope.files?.length) multiply(scores, weights.map(Math.sign));
    return { scores, naming };
  }
}
