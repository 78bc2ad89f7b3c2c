// Gives each claim of a report its verdict, and suggests better citations. It never changes the wording.

import type { Passage, Verifier } from '../ports.ts';
import { terms } from '../text/words.ts';
import { isClaim } from '../verify/claims.ts';
import { languageWarning } from '../verify/language.ts';
import { readings } from '../verify/pronouns.ts';
import { remembering } from '../verify/remember.ts';
import { fails, type CheckedSentence } from '../verify/verdicts.ts';
import { contextOf, type Vocabulary } from './context.ts';
import type { CheckOptions } from './given.ts';
import { citedBy, combined, trimmed, withNone, type Outcome, type Setting } from './judge.ts';
import { Looking } from './look.ts';
import { sentencesIn, type Finding, type Report } from './model.ts';
import type { Prepared, TiedClaim } from './prepare.ts';
import type { Statement } from './read/claim.ts';
import { reciting } from './write/citations.ts';

/** Each claim is compared with no more than this many of the headings beside its own. */
const MAX_HEADINGS = 50;

/** Two files may each have a record with one id, and a file may change between two checks. */
function keyOf({ source, id, text }: Passage): string {
  return `${source} ${id} ${text}`;
}

async function eachStatement(
  { statements }: TiedClaim,
  judge: (text: string, i: number) => Outcome | Promise<Outcome>,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const [i, { text }] of statements.entries()) outcomes.push(await judge(text, i));
  return outcomes;
}

function withoutSuggestion(sentence: CheckedSentence, { citations }: TiedClaim): Finding {
  const cites = citations.map(({ label, source }) => ({ label, source: source?.name ?? null }));
  return { sentence: { ...sentence, cites }, suggestion: null, edits: [] };
}

class Checker {
  /** A search gives a passage anew each time, and a caller may give two the same id. */
  readonly #numbers = new Map<Passage | string, number>();
  readonly #looking: Looking;
  readonly #vocabulary: Vocabulary;

  constructor(
    private readonly prepared: Prepared,
    readonly passages: Passage[],
    private readonly verifier: Verifier,
    private readonly options: CheckOptions,
  ) {
    passages.forEach((passage, i) => this.#numbers.set(keyOf(passage), i + 1).set(passage, i + 1));
    this.#looking = new Looking(prepared, options.retriever);
    const said = new Set(
      prepared.claims.flatMap(({ role, text }) => (role === 'title' ? [] : terms(text))),
    );
    const headings: Set<string>[] = [];
    for (const { context } of prepared.claims)
      context.forEach((heading, depth) => (headings[depth] ??= new Set()).add(heading));
    this.#vocabulary = {
      inSources: (term) => options.retriever !== undefined || prepared.sources.hold(term),
      inClaims: (term) => said.has(term),
      isName: (word) => prepared.sources.useAsName(word),
      picksSource: (text) => prepared.sources.arePickedBy(text),
      namesEverySource: (text) => prepared.sources.areAllAbout(text),
      headingsAt: (depth) => [...(headings[depth] ?? [])].slice(0, MAX_HEADINGS),
    };
  }

  readonly #numberOf = (passage: Passage): number => {
    const key = keyOf(passage);
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.passages.push(passage));
    return this.#numbers.get(passage) ?? this.#numbers.get(key)!;
  };

  #settingOf({ text, names = [] }: Statement, claim: TiedClaim): Setting {
    const [{ question, signal }, { sources }] = [this.options, this.prepared];
    const before = question ? [question, ...claim.before] : claim.before;
    const [reading] = readings(text, before) as [string];
    const { words, subjects: above } = contextOf(reading, claim.context, this.#vocabulary);
    const [subjects, whole] = [[...above, ...names], [...words, reading].join(' ')];
    return {
      verifier: this.verifier,
      signal,
      before,
      context: words,
      isOnSubject: sources.onSubjects(subjects.map(({ name }) => name)),
      asRead: (passage) => sources.asRead(passage, whole, subjects),
    };
  }

  async find(claim: TiedClaim): Promise<Finding> {
    const { text, statements, citations, searches, role } = claim;
    const first = statements[0]!.text;
    if (
      role !== 'fact' &&
      !(await isClaim(first, this.#looking.candidates(first), this.verifier))
    ) {
      const numbers = this.prepared.isAnswer ? citations.map(({ source }) => source!.number!) : [];
      const cited = [...new Set(numbers)].sort((a, b) => a - b);
      return withoutSuggestion(
        { ...withNone(text).sentence, citations: cited, verdict: 'no-claim' },
        claim,
      );
    }

    const settings = statements.map((statement) => this.#settingOf(statement, claim));
    const hasSource = citations.some(({ source }) => source);
    const written = await eachStatement(claim, (said, i) => {
      if (searches) return this.#looking.inAll(said, settings[i]!, 'closest');
      return hasSource ? this.#looking.inCited(said, citations, settings[i]!) : withNone(said);
    });
    const sentence = combined(claim, written, this.#numberOf);
    if (sentence.verdict === 'uncited' && searches) sentence.searched = true;
    else if (
      sentence.verdict === 'uncited' &&
      citations.some(({ doubtful, source }) => source || !doubtful)
    )
      sentence.verdict = 'unconfirmed';
    if (this.options.suggests === false || (searches && fails(sentence)))
      return withoutSuggestion(sentence, claim);
    return this.#withSuggestion(sentence, claim, written, settings);
  }

  async #withSuggestion(
    sentence: CheckedSentence,
    claim: TiedClaim,
    written: readonly Outcome[],
    settings: readonly Setting[],
  ): Promise<Finding> {
    const { statements, citations, searches } = claim;
    const hasSource = citations.some(({ source }) => source);
    const canTrim =
      hasSource &&
      statements.length === 1 &&
      citations.every(({ source }) => source?.passages.length === 1);
    const better = await eachStatement(claim, (said, i) => {
      const outcome = written[i]!;
      if (fails(outcome.sentence))
        return this.#looking.inAll(said, settings[i]!, hasSource ? 'nothing' : 'closest');
      return canTrim ? trimmed(outcome, settings[i]!) : outcome;
    });
    const isBacked = better.every((outcome) => !fails(outcome.sentence));
    const isNowhere = !isBacked && sentence.verdict === 'uncited';
    const finding = withoutSuggestion(
      isNowhere ? { ...sentence, searched: true } : sentence,
      claim,
    );
    const used = better.flatMap(citedBy);
    const isSame =
      !searches && better.every((outcome, i) => outcome.sentence === written[i]!.sentence);
    if (isSame || used.length === 0 || (hasSource && !isBacked)) {
      // An answer's repair still drops the numbers that point to no passage.
      if (!this.prepared.isAnswer) return finding;
      return {
        ...finding,
        edits: reciting(claim, written.flatMap(citedBy), this.prepared, this.#numberOf).edits,
      };
    }

    const suggestion = combined(claim, better, this.#numberOf);
    const { edits, cites } = reciting(claim, used, this.prepared, this.#numberOf);
    // With nothing to change, the source that it cites supports it after all.
    if (edits.length === 0) return isBacked ? withoutSuggestion(suggestion, claim) : finding;
    return { ...finding, suggestion: { ...suggestion, cites }, edits };
  }
}

/** Checks the claims that have no finding yet. */
export async function checkClaims(
  prepared: Prepared,
  model: Verifier,
  options: CheckOptions = {},
): Promise<Report> {
  const { report, sources, isAnswer } = prepared;
  const verifier = remembering(model);
  const passages = [...(isAnswer ? sources.passages : report.passages)];
  const checker = new Checker(prepared, passages, verifier, options);
  const claims = [...report.claims];
  for (const [i, claim] of prepared.claims.entries()) {
    if (claims[i]!.finding) continue;
    options.signal?.throwIfAborted();
    const known = passages.length;
    const finding = await checker.find(claim);
    claims[i] = { ...claims[i]!, finding };
    await options.onFinding?.(i, finding, passages.slice(known));
  }
  const best = sentencesIn({ claims: claims.map((claim) => ({ ...claim, accepted: true })) });
  const warning = await languageWarning(best, passages, verifier);
  const notes = [...report.notes, ...(warning ? [warning] : [])];
  return { ...report, claims, passages, verifier: verifier.id, notes };
}
