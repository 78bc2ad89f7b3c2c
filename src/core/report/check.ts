// Gives each claim of a report its verdict, and suggests better citations. It never changes the wording.

import type { Passage, Retriever, Verifier } from '../ports.ts';
import { isClaim } from '../verify/claims.ts';
import { languageWarning } from '../verify/language.ts';
import { remembering } from '../verify/remember.ts';
import { fails, readingsOf, type CheckedSentence } from '../verify/verdicts.ts';
import {
  against,
  among,
  citedBy,
  combined,
  trimmed,
  withNone,
  type Outcome,
  type Setting,
} from './judge.ts';
import { sentencesIn, type Cite, type Finding, type Report } from './model.ts';
import type { Prepared, TiedClaim } from './prepare.ts';
import { reciting } from './write/citations.ts';

export interface CheckOptions {
  /** What the text answers. Its first pronoun may refer to that. */
  question?: string;
  /** False saves the search for better citations. */
  suggests?: boolean;
  /** A collection to search as well, for claims that the sources do not support. */
  retriever?: Retriever;
  signal?: AbortSignal;
  /** After each claim, with its position and the passages that the report has gained. */
  onFinding?: (index: number, finding: Finding, added: Passage[]) => unknown;
}

/** How many passages a search gives to choose from: of long sources, and of a retriever. */
const HITS = { own: 8, retrieved: 4 };
/** Up to this many sources of one passage are all looked at, with no search. */
const MAX_WHOLE = 200;

class Checker {
  /** A search gives a passage anew each time, and a caller may give two the same id. */
  readonly #numbers = new Map<Passage | string, number>();
  readonly #whole: Passage[];

  constructor(
    private readonly prepared: Prepared,
    readonly passages: Passage[],
    private readonly options: CheckOptions,
  ) {
    passages.forEach((passage, i) => this.#numbers.set(keyOf(passage), i + 1).set(passage, i + 1));
    const whole = prepared.sources.all.flatMap((source) =>
      source.passages.length === 1 ? source.passages : [],
    );
    this.#whole = whole.length <= MAX_WHOLE || prepared.isAnswer ? whole : [];
  }

  readonly #numberOf = (passage: Passage): number => {
    const key = keyOf(passage);
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.passages.push(passage));
    return this.#numbers.get(passage) ?? this.#numbers.get(key)!;
  };

  #ofAll(query: string): Passage[] {
    const { sources } = this.prepared;
    const rest =
      sources.passages.length > this.#whole.length ? sources.search(query, HITS.own) : [];
    return [...new Set([...this.#whole, ...rest])];
  }

  async #inAll(text: string, setting: Setting, otherwise: 'nothing' | 'closest'): Promise<Outcome> {
    const query = readingsOf(text, setting)[0]!;
    const [own, { retriever }] = [this.#ofAll(query), this.options];
    const found = await among(text, own, setting, retriever ? 'nothing' : otherwise);
    if (!retriever || !fails(found.sentence)) return found;
    const { hits } = await retriever.search(query, HITS.retrieved);
    return among(text, [...own, ...hits], setting, otherwise);
  }

  /** A citation of a long source means its best passages, and first those on the page that it names. */
  async #inCited(text: string, { citations }: TiedClaim, setting: Setting): Promise<Outcome> {
    const { sources } = this.prepared;
    const cited = [...new Set(citations.flatMap(({ source }) => source ?? []))].sort(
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

  async #isClaim({ role, statements }: TiedClaim, setting: Setting): Promise<boolean> {
    const { text } = statements[0]!;
    return role === 'fact' || isClaim(text, this.#ofAll(text), setting.verifier);
  }

  async find(claim: TiedClaim, setting: Setting): Promise<Finding> {
    const { text, statements, citations, searches } = claim;
    const cites: Cite[] = citations.map(({ label, source }) => ({
      label,
      source: source?.name ?? null,
    }));
    const alone = (sentence: CheckedSentence): Finding => ({
      sentence: { ...sentence, cites },
      suggestion: null,
      edits: [],
    });
    const each = async (
      judge: (text: string, i: number) => Outcome | Promise<Outcome>,
    ): Promise<Outcome[]> => {
      const outcomes: Outcome[] = [];
      for (const [i, statement] of statements.entries())
        outcomes.push(await judge(statement.text, i));
      return outcomes;
    };
    if (!(await this.#isClaim(claim, setting))) {
      const numbers = this.prepared.isAnswer ? citations.map(({ source }) => source!.number!) : [];
      return alone({
        ...withNone(text).sentence,
        citations: [...new Set(numbers)].sort((a, b) => a - b),
        verdict: 'no-claim',
      });
    }

    const hasSource = !searches && citations.some(({ source }) => source);
    const written = await each((said) =>
      searches
        ? this.#inAll(said, setting, 'closest')
        : hasSource
          ? this.#inCited(said, claim, setting)
          : withNone(said),
    );
    let sentence = combined(claim, written, this.#numberOf);
    const hasCitation = !searches && citations.some(({ doubtful, source }) => source || !doubtful);
    if (hasCitation && sentence.verdict === 'uncited') sentence.verdict = 'unconfirmed';
    if (searches && sentence.verdict === 'uncited') sentence.searched = true;
    if (this.options.suggests === false || (searches && fails(sentence))) return alone(sentence);

    const better = await each((said, i) => {
      const outcome = written[i]!;
      if (fails(outcome.sentence))
        return this.#inAll(said, setting, hasSource ? 'nothing' : 'closest');
      const areAllShort = citations.every(({ source }) => source?.passages.length === 1);
      return hasSource && areAllShort && statements.length === 1
        ? trimmed(outcome, setting)
        : outcome;
    });
    const isBacked = better.every((outcome) => !fails(outcome.sentence));
    if (!isBacked && sentence.verdict === 'uncited') sentence = { ...sentence, searched: true };
    const used = better.flatMap(citedBy);
    const isSame =
      !searches && better.every((outcome, i) => outcome.sentence === written[i]!.sentence);
    if (isSame || used.length === 0 || (hasSource && !isBacked)) return alone(sentence);

    const suggestion = combined(claim, better, this.#numberOf);
    const recited = reciting(claim, used, this.prepared, this.#numberOf);
    // The source that it cites supports it after all.
    if (recited.edits.length === 0) return alone(isBacked ? suggestion : sentence);
    return {
      ...alone(sentence),
      suggestion: { ...suggestion, cites: recited.cites },
      edits: recited.edits,
    };
  }
}

/** Two files may each have a record with one id, and a file may change between two checks. */
function keyOf({ source, id, text }: Passage): string {
  return `${source} ${id} ${text}`;
}

/** Checks the claims that have no finding yet. */
export async function checkClaims(
  prepared: Prepared,
  model: Verifier,
  options: CheckOptions = {},
): Promise<Report> {
  const { report, sources, isAnswer } = prepared;
  const { question, signal, onFinding } = options;
  const verifier = remembering(model);
  const checker = new Checker(
    prepared,
    isAnswer ? [...sources.passages] : [...report.passages],
    options,
  );
  const claims = [...report.claims];
  for (const [i, claim] of prepared.claims.entries()) {
    if (claims[i]!.finding) continue;
    signal?.throwIfAborted();
    const [known, before] = [
      checker.passages.length,
      question ? [question, ...claim.before] : claim.before,
    ];
    const finding = await checker.find(claim, { verifier, signal, before, context: claim.context });
    claims[i] = { ...claims[i]!, finding };
    await onFinding?.(i, finding, checker.passages.slice(known));
  }
  const { passages } = checker;
  const best = sentencesIn({ claims: claims.map((claim) => ({ ...claim, accepted: true })) });
  const warning = await languageWarning(best, passages, verifier);
  return {
    ...report,
    claims,
    passages,
    verifier: verifier.id,
    notes: [...report.notes, ...(warning ? [warning] : [])],
  };
}
