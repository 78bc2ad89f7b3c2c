// What `auto` does with a draft: mends it, sees whether it answers the question, or declines.

import type { Heads } from '../../../core/ports.ts';
import { writeAnswer, type CitedSentence } from '../../../core/text/answer.ts';
import { chanceOfAnswer } from '../../../core/verify/answered.ts';
import { opensWithPronoun } from '../../../core/verify/pronouns.ts';
import { recite } from '../../../core/verify/recite.ts';
import { fails, preceding, type CheckedSentence } from '../../../core/verify/verdicts.ts';
import type { Job } from '../../toolkit/job.ts';
import { retryPrompt } from '../../toolkit/prompts.ts';
import { corrects, passagesForQuestion } from '../../toolkit/relevance.ts';
import { sameAnswer } from '../../toolkit/word-relevance.ts';
import type { Edit } from './edits.ts';
import { Mender, REWRITE_TOKENS } from './mend.ts';

/** How far past the first search the second one looks. */
const MORE_PASSAGES = 4;
/** Under this chance of answering, an answer is set aside. Above it, the reader is only warned. */
const HOPELESS = 0.1;
/** So many sentences of a doubted answer are also read alone. */
const FIRST_SENTENCES = 4;

/** Whether `auto` traced a guess to one of the passages or put it right from them, which makes it an answer after all. */
async function wasCorrected(
  edits: Edit[],
  { question, ports: { verifier } }: Job,
): Promise<boolean> {
  for (const { action, before, after } of edits.filter(({ outcome }) => outcome === 'kept')) {
    if (action === 'recite' && after!.citations.length === 1) return true;
    if (action !== 'rewrite') continue;
    // With heads, a rewrite was kept only if it answers.
    if (verifier.heads || sameAnswer({ question, before: before.text, after: after!.text }))
      return true;
    if (await corrects(before.text, after!.text, verifier)) return true;
  }
  return false;
}

/** Searches further, and puts the question again to the passages that answer it, if there are any. */
async function answerAgain(job: Job): Promise<CheckedSentence[]> {
  const { recorder, question, ports } = job;
  const { passages, settings } = recorder.run;
  const { hits } = await recorder.stage('retrieve', () =>
    ports.retriever.search(question, settings.k + MORE_PASSAGES),
  );
  const fresh = hits.filter((hit) => !passages.some(({ id }) => id === hit.id));
  const chosen = await recorder.stage('verify', async () => {
    const atHand = await passagesForQuestion(question, passages, ports.verifier);
    return [...atHand.slice(0, 1), ...(await passagesForQuestion(question, fresh, ports.verifier))];
  });
  if (chosen.length === 0) return [];
  recorder.addPassages(chosen.filter((hit) => fresh.includes(hit)));
  const request = {
    messages: retryPrompt(question, job.number(chosen), settings),
    maxTokens: Math.min(settings.max_tokens, REWRITE_TOKENS),
  };
  const reply = await job
    .write('revise', request)
    .catch((error: unknown) => void recorder.giveUp(error, 'answer again'));
  if (!reply) return [];
  return recorder.stage('verify', async () => {
    const offered = await job.check(
      job.read(reply.text).slice(0, reply.finish === 'stop' ? undefined : -1),
    );
    const grounds = {
      sources: recorder.run.passages,
      verifier: ports.verifier,
      signal: job.terms.signal,
    };
    const recited: CheckedSentence[] = [];
    for (const [i, sentence] of offered.entries())
      recited.push(await recite(sentence, { ...grounds, before: preceding(offered, i, question) }));
    return recited;
  });
}

/** For an answer that is true to its sources: replaces it or sets it aside, if it is beside the question. */
async function stayOnQuestion(
  job: Job<{ edits: Edit[] }>,
  sentences: CheckedSentence[],
  edits: Edit[],
  heads: Heads,
): Promise<void> {
  const { recorder, question } = job;
  const chanceOf = (answer: CheckedSentence[]): Promise<number> =>
    recorder.stage('verify', () => chanceOfAnswer(question, answer, recorder.run.passages, heads));
  const chance = await chanceOf(sentences);
  if (chance >= 0.5) return;
  // Side remarks can hide the sentence that answers, and a second try would only lose them.
  for (const sentence of sentences.length > 1 ? sentences.slice(0, FIRST_SENTENCES) : [])
    if (!fails(sentence) && (await chanceOf([sentence])) >= 0.5) return;

  const again = await answerAgain(job);
  const kept = !again.some(fails) && (await chanceOf(again)) >= 0.5;
  const whole = (answer: CheckedSentence[]): Edit['before'] => ({
    text: answer.map(({ text }) => text).join(' '),
    citations: [...new Set(answer.flatMap(({ citations }) => citations))].sort((a, b) => a - b),
  });
  const outcome = kept ? 'kept' : again.some(fails) ? 'unsupported' : 'beside-the-point';
  const after = again.length > 0 ? whole(again) : null;
  job.record({
    edits: [...edits, { sentence: 1, action: 'answer', before: whole(sentences), after, outcome }],
  });
  if (kept) {
    job.answer = again;
    const rounds = recorder.run.rounds.map((round) => ({ ...round, kept }));
    recorder.set({ answer: writeAnswer(again), truncated: false, rounds });
  } else if (chance < HOPELESS && recorder.run.settings.decline) {
    job.decline('unanswered');
  }
}

/** A model may go round in circles until it is cut off, and then its last sentence is half a repeat. */
function withoutRepeats(answer: CitedSentence[], isCutOff: boolean): CitedSentence[] {
  return answer.filter(({ text, citations, place, heading }, i) => {
    if (heading || (place && place.kind !== 'item')) return true;
    const earlier = answer.slice(0, i);
    if (isCutOff && i === answer.length - 1) return !earlier.some((s) => s.text.startsWith(text));
    // "It opened in 1974" may be said of two things, each from its own passage.
    const isSame = (s: CitedSentence): boolean =>
      s.text === text && (!opensWithPronoun(text) || s.citations.join() === citations.join());
    return !earlier.some(isSame);
  });
}

export async function revise(job: Job<{ edits: Edit[] }>, strict: boolean): Promise<void> {
  const [last, { truncated }] = [job.answer.at(-1), job.recorder.run];
  job.answer = withoutRepeats(job.answer, truncated);
  if (job.answer.at(-1) !== last) job.recorder.set({ truncated: false });
  const { sentences, edits } = await new Mender(job).mend(strict);
  const emptied =
    sentences.length < job.answer.length && sentences.every((s) => s.verdict === 'no-claim');
  if (job.guessed && !(await wasCorrected(edits, job))) return job.decline('guess');
  if (emptied) return job.decline('unsupported');
  job.answer = sentences;
  const { heads } = job.ports.verifier;
  const { settings, subjects } = job.recorder.run;
  // One short second try could not stand in for an answer on several subjects.
  const mayRevise = settings.rounds > 0 && !subjects;
  if (heads && mayRevise && sentences.some(({ verdict }) => verdict === 'supported'))
    await stayOnQuestion(job, sentences, edits, heads);
}
