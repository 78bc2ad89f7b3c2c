// Whether an answer covers its question, and what it may have left out. True sentences can be half an answer.

import type { Hit, Subject } from '../core/ports.ts';
import { isName, MAX_SUBJECTS } from '../core/text/subjects.ts';
import { count } from '../core/text/units.ts';
import { overlap, terms } from '../core/text/words.ts';
import { isAnswered } from '../core/verify/answered.ts';
import type { CheckedSentence } from '../core/verify/verdicts.ts';
import { namesIn, pointsAtNothing } from './follow-up.ts';
import type { Job } from './toolkit/job.ts';
import { separateSubjects } from './toolkit/subjects.ts';

const ASKS_FOR_LIST =
  /^(?:please )?(?:list|name|enumerate)\b|\b(?:what|who|which) (?:are|were)\b|\b(?:what|which) (?:\w+ )?\w{2,}[^\Wsui]s\b(?<!does|was|has)|\b(?:all|every)\b/i;
const MIN_ITEMS = 3;
const MAX_ITEM_WORDS = 6;
/** How many more hits are looked through for the rest of a list. */
const FURTHER = 12;
/** A passage that was not read may matter if it scores this share of the best one. */
const AS_CLOSE = 0.85;
const NAMED = 5;

const or = (names: string[]): string =>
  new Intl.ListFormat('en', { type: 'disjunction' }).format(names);

function some(names: string[]): string {
  const rest = names.length - NAMED;
  return (
    names
      .slice(0, NAMED)
      .map((name) => `“${name}”`)
      .join(', ') + (rest > 0 ? ` and ${rest} more` : '')
  );
}

/** The subjects on which no supported sentence answers the question. */
async function unanswered(
  job: Job,
  subjects: Subject[],
  supported: CheckedSentence[],
): Promise<string[]> {
  const { passages } = job.recorder.run;
  const names: string[] = [];
  for (const { name, question, passages: own } of subjects) {
    const about = supported.filter(
      ({ text, read_as = text, citations }) =>
        overlap(name, read_as) === 1 || citations.some((n) => passages[n - 1]!.id === own[0]),
    );
    if (
      about.length === 0 ||
      (await isAnswered(question, about, passages, job.ports.verifier)) === false
    )
      names.push(name);
  }
  return names;
}

/** The items of a passage's lists, in lines or between commas. */
function listsIn(text: string): string[][] {
  const lines = text
    .split(/\n|(?:^| )(?=(?:[•▪◦–*-]|\(?(?:\d{1,2}|[a-z])[.)]) )/)
    .filter((line) => /^(?:[•▪◦–*-]|\(?(?:\d{1,2}|[a-z])[.)]) /.test(line));
  const inSentences = text.split(/(?<=[.:])\s/).map((sentence) =>
    sentence
      .replace(/\([^)]*\)|\.$/g, '')
      .split(/[,;] (?:and |or )?/)
      .map((item) => item.trim())
      .filter((item) => item.split(' ').length <= MAX_ITEM_WORDS),
  );
  return [
    lines.map((line) => line.replace(/^\S+ /, '').replace(/[.;,]?\s*$/, '')),
    ...inSentences,
  ].filter(({ length }) => length >= MIN_ITEMS);
}

/** What else stands in a cited list from which the answer took something. */
function itemsLeftOut(question: string, answer: string, cited: readonly Hit[]): string[] {
  const asked = new Set(terms(question));
  const isGiven = (item: string): boolean =>
    overlap(terms(item).length > 0 ? item : answer, answer) >= 0.6;
  const isNews = (item: string): boolean => terms(item).some((term) => !asked.has(term));
  const lists = cited.flatMap(({ text }) => listsIn(text));
  const taken = (items: string[]): number =>
    items.filter((item) => isNews(item) && isGiven(item)).length;
  const [most] = lists.filter(taken).sort((a, b) => taken(b) - taken(a));
  return (most ?? [])
    .filter((item) => !isGiven(item))
    .map((item) => (item.length > 60 ? `${item.slice(0, 57)}…` : item));
}

/** Passages that the model never saw: of the same section as a cited one, or as close to the question. */
async function unread({ recorder, ports, question }: Job, cited: readonly Hit[]): Promise<Hit[]> {
  const { passages, shown = passages.length } = recorder.run;
  const { hits } = await ports.retriever.search(question, shown + FURTHER);
  return hits.filter(
    (hit) =>
      !passages.slice(0, shown).some(({ id }) => id === hit.id) &&
      !cited.some(({ id }) => id === hit.id) &&
      (hit.score >= AS_CLOSE * hits[0]!.score ||
        cited.some(({ title, source }) => title && title === hit.title && source === hit.source)),
  );
}

async function gapsOfList(job: Job, claims: CheckedSentence[], cited: Hit[]): Promise<string[]> {
  const { question } = job;
  const answer = claims.map(({ text }) => text).join(' ');
  const isList =
    claims.filter(({ place }) => place).length >= MIN_ITEMS || listsIn(answer).length > 0;
  const asks = ASKS_FOR_LIST.test(question);
  if (!asks && !isList) return [];
  const left = itemsLeftOut(question, answer, cited);
  const others = asks && job.recorder.run.retrieval !== 'given' ? await unread(job, cited) : [];
  const titles = [
    ...new Set(others.map(({ title, id }) => title.split(': ').slice(-2).join(': ') || id)),
  ];
  const reasons = [
    left.length > 0 && `Its source also lists ${some(left)}.`,
    others.length > 0 &&
      `${count(others.length, 'more passage')} that may go on with it ${others.length > 1 ? 'were' : 'was'} not read, under ${some(titles)}.`,
  ].filter(Boolean);
  return reasons.length > 0 ? [`This list may be incomplete. ${reasons.join(' ')}`] : [];
}

/** Names that the question asks about, and that are in none of the passages which the answer cites. */
function namesMissed(
  { question, searched = question }: Job['recorder']['run'],
  cited: readonly Hit[],
): string[] {
  const held = cited
    .map(({ title, text, source = '' }) => `${title} ${text} ${source.replaceAll('_', ' ')}`)
    .join(' ');
  const names = namesIn(searched)
    .filter((name) => /\p{Ll}/u.test(name) && isName(name))
    .map((name) => name.replace(/['’]s$/, ''));
  const joined = held.toLowerCase();
  return names.some(
    (name) => overlap(name, held) > 0 || joined.includes(name.toLowerCase().replaceAll(' ', '')),
  )
    ? []
    : names;
}

/** `gaps` are for the reader. */
export async function coverageOf(
  job: Job,
  sentences: CheckedSentence[],
): Promise<{ answered: boolean | null; gaps: string[] }> {
  const { run } = job.recorder;
  const { verifier } = job.ports;
  const supported = sentences.filter(({ verdict }) => verdict === 'supported');
  if (run.reading) return { answered: verifier.heads ? supported.length > 0 : null, gaps: [] };
  const claims = sentences.filter(({ verdict }) => verdict !== 'no-claim');
  const cited = [...new Set(claims.flatMap(({ citations }) => citations))].map(
    (n) => run.passages[n - 1]!,
  );
  const apart = separateSubjects(run);
  const { subjects = [] } = run;
  const lacking = apart
    ? await unanswered(job, apart.slice(0, MAX_SUBJECTS), supported)
    : subjects
        .slice(0, MAX_SUBJECTS)
        .filter(({ passages }) => passages.length === 0)
        .map(({ name }) => name);
  const answered =
    apart && lacking.length < apart.length && verifier.heads
      ? true
      : await isAnswered(run.question, sentences, run.passages, verifier);
  if (claims.length === 0 || run.passages.length === 0) return { answered, gaps: [] };

  const beyond = subjects.slice(MAX_SUBJECTS).map(({ name }) => name);
  const missed =
    supported.length > 0 && subjects.length === 0 && !run.files && run.retrieval !== 'given'
      ? namesMissed(run, cited)
      : [];
  const gaps = [
    lacking.length > 0 && `No confirmed answer was found for ${or(lacking)}.`,
    beyond.length > 0 &&
      `A question can be about ${MAX_SUBJECTS} things at most, so ask again for ${some(beyond)}.`,
    missed.length > 0 &&
      `The cited passages do not mention ${or(missed)}, so this may be about something else.`,
    pointsAtNothing(run) &&
      'The question points back to something, but nothing was asked before it. Name what you mean.',
    ...(subjects.length > 0 ? [] : await gapsOfList(job, claims, cited)),
  ];
  return { answered, gaps: gaps.filter((gap) => gap !== false) };
}
