// Chooses the passages that one statement is judged against: in the sources that it cites, or in them all.

import type { Passage, Retriever } from '../ports.ts';
import { fails, readingsOf } from '../verify/verdicts.ts';
import { holding, withoutScales } from './holding.ts';
import { against, among, type Otherwise, type Outcome, type Setting } from './judge.ts';
import type { Prepared, Tied } from './prepare.ts';
import type { Sources } from './sources.ts';

/** How many passages a search gives to choose from: by words, to look for figures in, and from a retriever. */
const HITS = { own: 8, figures: 300, retrieved: 4 };
/** So many of the passages that hold a claim's figures are judged. */
const MAX_HOLDING = 2;
/** Up to this many sources of one passage are all looked at, with no search. */
const MAX_WHOLE = 200;

/** What a source that is about something else seems to confirm. */
function offSubject(outcome: Outcome): Outcome {
  if (fails(outcome.sentence)) return outcome;
  return {
    ...outcome,
    sentence: { ...outcome.sentence, verdict: 'unconfirmed', support: 0, mismatch: 'name' },
  };
}

export class Looking {
  readonly #sources: Sources;
  readonly #whole: Passage[];

  constructor(
    { sources, isAnswer }: Prepared,
    private readonly retriever?: Retriever,
  ) {
    this.#sources = sources;
    const whole = sources.all.flatMap(({ passages }) => (passages.length === 1 ? passages : []));
    this.#whole = whole.length <= MAX_WHOLE || isAnswer ? whole : [];
  }

  candidates(query: string, wanted: (passage: Passage) => boolean = () => true): Passage[] {
    const sources = this.#sources;
    const rest =
      sources.passages.length > this.#whole.length
        ? sources.search(withoutScales(query), HITS.own, wanted)
        : [];
    return [...new Set([...this.#whole.filter(wanted), ...rest])];
  }

  /** First by its figures, among the `wanted` passages of long sources, and then by its words, among `others`. */
  async #best(
    text: string,
    wanted: (passage: Passage) => boolean,
    others: readonly Passage[],
    setting: Setting,
    otherwise: Otherwise,
  ): Promise<Outcome> {
    const sources = this.#sources;
    const query = readingsOf(text, setting)[0]!;
    const isWanted = (passage: Passage): boolean =>
      wanted(passage) &&
      (this.#whole.length === 0 || sources.ownerOf(passage)!.passages.length > 1);
    const tried: Outcome[] = [];
    for (const passage of holding(query, () =>
      sources.search(withoutScales(query), HITS.figures, isWanted),
    ).slice(0, MAX_HOLDING)) {
      const outcome = await against(text, [passage], setting);
      if (!fails(outcome.sentence)) return outcome;
      tried.push(outcome);
    }
    const found = await among(text, others, setting, otherwise);
    // The row that its figure was taken from shows the mistake best.
    const misplaced = tried.find(({ sentence }) => sentence.evidence.some(({ cells }) => cells));
    return fails(found.sentence) && otherwise !== 'nothing' ? (misplaced ?? found) : found;
  }

  async inAll(text: string, setting: Setting, otherwise: Otherwise): Promise<Outcome> {
    const [query, { retriever }] = [readingsOf(text, setting)[0]!, this];
    const own = this.candidates(query, setting.isOnSubject);
    const found = await this.#best(
      text,
      setting.isOnSubject,
      own,
      setting,
      retriever ? 'nothing' : otherwise,
    );
    if (!retriever || !fails(found.sentence)) return found;
    const { hits } = await retriever.search(query, HITS.retrieved);
    return among(text, [...own, ...hits], setting, otherwise);
  }

  async inCited(text: string, citations: readonly Tied[], setting: Setting): Promise<Outcome> {
    const tied = citations.filter(({ source }) => source);
    const fitting = tied.filter(({ source }) => setting.isOnSubject(source!.passages[0]!));
    if (fitting.length === 0) return offSubject(await this.#inThese(text, tied, setting));
    const { sentence, passages } = await this.#inThese(text, fitting, setting);
    // A short source stays among its citations, as it was written, although it was not judged.
    const idle = tied.flatMap(({ source }) =>
      source!.passages.length === 1 ? source!.passages : [],
    );
    const all = [...new Set([...passages, ...idle])];
    const more = all.slice(passages.length).map((_, i) => passages.length + i + 1);
    return {
      sentence: { ...sentence, citations: [...sentence.citations, ...more] },
      passages: all,
    };
  }

  /** A citation of a long source means its best passages, and first those on the page that it names. */
  async #inThese(text: string, citations: readonly Tied[], setting: Setting): Promise<Outcome> {
    const sources = this.#sources;
    const cited = [...new Set(citations.map(({ source }) => source!))].sort(
      (a, b) => (a.number ?? 0) - (b.number ?? 0),
    );
    const short = cited.flatMap(({ passages }) => (passages.length === 1 ? passages : []));
    if (short.length === cited.length) return against(text, short, setting);

    const query = withoutScales(readingsOf(text, setting)[0]!);
    const isCited = (passage: Passage): boolean => cited.includes(sources.ownerOf(passage)!);
    const isOnPage = (passage: Passage): boolean =>
      citations.some(
        ({ source, pages }) =>
          source === sources.ownerOf(passage) && pages.includes(passage.page ?? passage.slide ?? 0),
      );
    if (citations.some(({ pages }) => pages.length > 0)) {
      const onPage = await this.#best(
        text,
        isOnPage,
        sources.search(query, HITS.own, isOnPage),
        setting,
        'nothing',
      );
      if (!fails(onPage.sentence)) return onPage;
    }
    const best = [...new Set([...short, ...sources.search(query, HITS.own, isCited)])];
    return this.#best(text, isCited, best, setting, 'likeliest');
  }
}
