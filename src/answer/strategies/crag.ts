// CRAG: grade the passages, search again if they are poor, and answer from their useful parts.

import type { Hit } from '../../core/ports.ts';
import { terms } from '../../core/text/words.ts';
import { sentencesOf, type Source } from '../../core/verify/evidence.ts';
import type { Grade, Grading } from '../run.ts';
import { criticFor } from '../toolkit/critic.ts';
import { draftFrom } from '../toolkit/draft.ts';
import { search, type Loop, type LoopJob } from '../toolkit/loop.ts';
import { queryPrompt } from '../toolkit/prompts.ts';

/** A passage is graded in strips of whole sentences, of at least this length and at most this many. */
const STRIP_CHARACTERS = 200;
const MAX_STRIPS = 6;
const QUERY_TOKENS = 32;

type Span = Grade['kept'][number];
type Grader = (passage: Source) => Promise<number | null>;

function stripsOf(passage: Source): Span[] {
  const least = Math.max(STRIP_CHARACTERS, passage.text.length / MAX_STRIPS);
  const strips: Span[] = [];
  for (const { start, end } of sentencesOf(passage)) {
    const last = strips.at(-1);
    if (last && last.end - last.start < least) last.end = end;
    else strips.push({ start, end });
  }
  return strips;
}

/** A reranker is a grader trained for this very job, so it is used if there is one. */
function graderFor({ recorder, reranker }: LoopJob): Grader {
  const critic = criticFor(recorder);
  return (passage) =>
    recorder.stage('grade', async () =>
      reranker
        ? (await reranker.score(recorder.run.question, [passage]))[0]!
        : ((await critic.relevance(passage))?.yes ?? null),
    );
}

/** The strips that are not poor, and always the best one. */
async function usefulParts(passage: Source, grade: Grader, lower: number): Promise<Span[]> {
  const strips = stripsOf(passage);
  if (strips.length < 2) return strips;
  const scores: number[] = [];
  for (const { start, end } of strips)
    scores.push((await grade({ title: passage.title, text: passage.text.slice(start, end) })) ?? 1);
  return strips.filter((_, i) => scores[i]! >= Math.min(lower, Math.max(...scores)));
}

/** A rewrite that has lost the subject would find anything, so the question is then added to it. */
async function rewriteQuery({ recorder }: LoopJob): Promise<string> {
  const { question } = recorder.run;
  const { text } = await recorder.stage('query', () =>
    recorder.write({ messages: queryPrompt(question), maxTokens: QUERY_TOKENS }),
  );
  const query = text.split('\n')[0]!.trim();
  return terms(query).some((term) => terms(question).includes(term))
    ? query
    : `${question} ${query}`.trim();
}

export const crag: Loop = async (job) => {
  const { recorder, model, reranker } = job;
  const { question, settings } = recorder.run;
  const [upper, lower] = [settings.upper!, settings.lower!];
  const grade = graderFor(job);
  const graded: { hit: Hit; grade: Grade }[] = [];
  const gradeAll = async (hits: Hit[], search: 1 | 2): Promise<void> => {
    for (const hit of hits) {
      const { id, title } = hit;
      graded.push({
        hit,
        grade: { id, title, search, relevance: await grade(hit), passage: null, kept: [] },
      });
    }
  };
  /** A passage that could not be graded is neither good nor poor. */
  const score = ({ grade }: { grade: Grade }): number => grade.relevance ?? lower;

  const first = await search(job, question, settings.k);
  await gradeAll(first, 1);
  const top = Math.max(-1, ...graded.map(score));
  const action: Grading['action'] =
    top >= upper ? 'correct' : top < lower ? 'incorrect' : 'ambiguous';
  const query = action === 'correct' ? null : await rewriteQuery(job);
  if (query !== null) {
    const more = await search(job, query, settings.k + first.length);
    const unseen = more.filter(({ id }) => !first.some((hit) => hit.id === id));
    await gradeAll(unseen.slice(0, settings.k), 2);
  }

  const ranked = graded.toSorted((a, b) => score(b) - score(a));
  const useful = ranked.filter((one) => score(one) >= lower).slice(0, settings.k);
  if (useful.length === 0 && ranked.length > 0) {
    recorder.warn(
      'Every passage was graded poor, after a new search too. The best of them was used.',
    );
    useful.push(ranked[0]!);
  }
  const excerpts = new Map<Hit, (typeof graded)[number]>();
  for (const one of useful) {
    const kept = (one.grade.kept = await usefulParts(one.hit, grade, lower));
    const text = kept.map(({ start, end }) => one.hit.text.slice(start, end)).join(' ');
    excerpts.set({ ...one.hit, text }, one);
  }

  const grader = reranker?.id ?? model.id;
  const record = (): void =>
    recorder.set({
      grading: { grader, action, query, grades: graded.map(({ grade }) => ({ ...grade })) },
    });
  record();
  try {
    await draftFrom(recorder, model, [...excerpts.keys()]);
  } finally {
    // The model read excerpts. A reader, and the verifier, get the passages whole.
    const shown = recorder.run.passages.map((excerpt) => excerpts.get(excerpt)!);
    shown.forEach(({ grade }, i) => (grade.passage = i + 1));
    recorder.set({ passages: shown.map(({ hit }) => hit) });
    record();
  }
  return recorder.run.draft;
};
