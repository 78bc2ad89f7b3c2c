// Chooses the passages that one statement is judged against: in the sources that it cites, or in them all.

import type { Passage, Retriever } from '../ports.ts';
import { fails, readingsOf } from '../verify/verdicts.ts';
import { against, among, type Outcome, type Setting } from './judge.ts';
import type { Prepared, Tied } from './prepare.ts';
import type { Sources } from './sources.ts';

/** How many passages a search gives to choose from: of long sources, and of a retriever. */
const HITS = { own: 8, retrieved: 4 };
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
      sources.passages.length > this.#whole.length ? sources.search(query, HITS.own, wanted) : [];
    return [...new Set([...this.#whole.filter(wanted), ...rest])];
  }

  async inAll(text: string, setting: Setting, otherwise: 'nothing' | 'closest'): Promise<Outcome> {
    const [query, { retriever }] = [readingsOf(text, setting)[0]!, this];
    const own = this.candidates(query, setting.isOnSubject);
    const found = await among(text, own, setting, retriever ? 'nothing' : otherwise);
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

    const query = readingsOf(text, setting)[0]!;
    const isOnPage = (passage: Passage): boolean =>
      citations.some(
        ({ source, pages }) =>
          source === sources.ownerOf(passage) && pages.includes(passage.page ?? passage.slide ?? 0),
      );
    if (citations.some(({ pages }) => pages.length > 0)) {
      const onPage = await among(
        text,
        sources.search(query, HITS.own, isOnPage),
        setting,
        'nothing',
      );
      if (!fails(onPage.sentence)) return onPage;
    }
    const best = sources.search(query, HITS.own, (passage) =>
      cited.includes(sources.ownerOf(passage)!),
    );
    return among(text, [...new Set([...short, ...best])], setting, 'likeliest');
  }
}
