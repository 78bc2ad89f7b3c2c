// CRAG: grade the passages, search again if they are poor, and answer from their useful parts.

import * as z from 'zod/mini';
import { Problem } from '../../core/errors.ts';
import type { Hit } from '../../core/ports.ts';
import { count, formatScore } from '../../core/text/units.ts';
import { terms } from '../../core/text/words.ts';
import { sentencesOf, type Source } from '../../core/verify/evidence.ts';
import type { Job } from '../toolkit/job.ts';
import { queryPrompt } from '../toolkit/prompts.ts';
import type { BaseRun, Reply } from '../toolkit/record.ts';
import { share } from '../toolkit/setting.ts';
import { defineStrategy, type TraceStep } from '../toolkit/strategy.ts';

const Grade = z.object({
  id: z.string(),
  title: z.string(),
  /** 2 for a passage that the rewritten query found. */
  search: z.int(),
  relevance: z.nullable(z.number()),
  /** Its number, and the stretches of its text that the model read, if it was used. */
  passage: z.nullable(z.int()),
  kept: z.array(z.object({ start: z.int(), end: z.int() })),
});

const Grading = z.object({
  grader: z.string(),
  action: z.enum(['correct', 'ambiguous', 'incorrect']),
  query: z.nullable(z.string()),
  grades: z.array(Grade),
});
type Grade = z.infer<typeof Grade>;
type Grading = z.infer<typeof Grading>;
type Bounds = { upper: number; lower: number };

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
async function graderFor({ recorder, ports: { reranker } }: Job): Promise<Grader> {
  // The page's first screen lists the strategies, and does without this code.
  const critic = (await import('../toolkit/critic.ts')).criticFor(recorder);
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
async function rewriteQuery(job: Job): Promise<string> {
  const { question } = job;
  const { text } = await job.write('query', {
    messages: queryPrompt(question, job.recorder.run.settings),
    maxTokens: QUERY_TOKENS,
  });
  const query = text.split('\n')[0]!.trim();
  return terms(query).some((term) => terms(question).includes(term))
    ? query
    : `${question} ${query}`.trim();
}

async function run(
  job: Job<{ grading: Grading }>,
  { upper, lower }: Bounds,
): Promise<Reply | null> {
  const { recorder, ports } = job;
  const { question, settings } = recorder.run;
  const grade = await graderFor(job);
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

  const first = await job.search(question, settings.k);
  await gradeAll(first, 1);
  const top = Math.max(-1, ...graded.map(score));
  const action: Grading['action'] =
    top >= upper ? 'correct' : top < lower ? 'incorrect' : 'ambiguous';
  const query = action === 'correct' ? null : await rewriteQuery(job);
  if (query !== null) {
    const more = await job.search(query, settings.k + first.length);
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

  const grader = (ports.reranker ?? ports.model).id;
  const record = (): void =>
    job.record({
      grading: { grader, action, query, grades: graded.map(({ grade }) => ({ ...grade })) },
    });
  record();
  try {
    return await job.draftFrom([...excerpts.keys()]);
  } finally {
    // The model read excerpts. A reader, and the verifier, get the passages whole.
    const shown = recorder.run.passages.map((excerpt) => excerpts.get(excerpt)!);
    shown.forEach(({ grade }, i) => (grade.passage = i + 1));
    recorder.set({ passages: shown.map(({ hit }) => hit) });
    record();
  }
}

const FOUND = {
  correct: 'At least one was good',
  ambiguous: 'None was clearly good',
  incorrect: 'All were poor',
};

function describeUse({ passage, kept }: Grade, { passages }: BaseRun): string {
  if (passage === null) return 'Left out';
  const read = kept.reduce((sum, { start, end }) => sum + end - start, 0);
  const percent = Math.round((100 * read) / (passages[passage - 1]?.text.length || 1));
  return `[${passage}], ${percent > 97 ? 'whole' : `${percent}% of it`}`;
}

function describe(
  { grading }: { grading: Grading },
  run: BaseRun & { settings: Bounds },
): TraceStep[] {
  const { grader, action, query, grades } = grading;
  const first = grades.filter(({ search }) => search === 1).length;
  const used = grades.filter(({ passage }) => passage !== null).length;
  const rows = grades.map((grade) => ({
    cells: [
      `${grade.title || grade.id}${grade.search > 1 ? ' (new search)' : ''}`,
      formatScore(grade.relevance),
      describeUse(grade, run),
    ],
    faint: grade.passage === null,
  }));
  const aside = `Graded by ${grader}: good from ${run.settings.upper}, poor under ${run.settings.lower}.`;
  return [
    first > 0
      ? `${count(first, 'passage')} ${first > 1 ? 'were' : 'was'} graded. ${FOUND[action]}.`
      : 'The question found no passage.',
    query === null
      ? ''
      : `A new search for “${query}” found ${grades.length - first || 'no'} more.`,
    used > 0 ? `The model read the useful parts of ${count(used, 'passage')}.` : '',
    ...(rows.length > 0 ? [{ head: ['Passage', 'Grade', 'Read as'], rows }, { aside }] : []),
  ];
}

const settings = {
  lower: share(0.35, 'A passage is poor under this grade', {
    label: 'A passage is poor under',
    limitsBeside: ({ upper }) => [0, upper!],
  }),
  upper: share(0.6, 'A passage is good from this grade', {
    label: 'A passage is good from',
    limitsBeside: ({ lower }) => [lower!, 1],
  }),
};

export const crag = defineStrategy({
  name: 'crag',
  summary: 'Grade the passages, and search again if they are poor',
  settings,
  // A default gives way to the other bound, if that one was chosen.
  settle(chosen) {
    const upper = chosen.upper ?? Math.max(settings.upper.usual!, chosen.lower ?? 0);
    const lower = chosen.lower ?? Math.min(settings.lower.usual!, upper);
    if (lower <= upper) return { upper, lower };
    throw new Problem('input', `For crag, lower (${lower}) is above upper (${upper}). Swap them.`);
  },
  trace: z.object({ grading: Grading }),
  traceInRun: true,
  run,
  describe,
});
