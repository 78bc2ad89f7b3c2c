// A question about several things: passages for each, and from a small model an answer for each.

import type { Hit, Retrieval, Retriever, Subject } from '../../core/ports.ts';
import { readAnswer, writeAnswer, type CitedSentence } from '../../core/text/answer.ts';
import { isName, MAX_SUBJECTS } from '../../core/text/subjects.ts';
import { overlap } from '../../core/text/words.ts';
import { declines } from '../../core/verify/claims.ts';
import { continuationPrompt } from './prompts.ts';
import type { BaseRun, Reply } from './record.ts';
import type { Recorder } from './recorder.ts';
import { NO_ANSWER } from './styles.ts';

const PASSAGES_EACH = 2;
const SENTENCES_EACH = 2;
const TOKENS_EACH = 96;
/** In a longer question, two words with "and" between them are seldom what it is about. */
const SHORT_QUESTION_WORDS = 12;
/** Such a question is about how the things stand to each other, and has one answer. */
const RELATES =
  /\b(?:between|both|or|than|same|vs|versus|differ\w*|similar\w*|common|relat\w+|together|combined|total|which of|more|most|less|least|\w{3,}est)\b/i;

export async function searchForEach(
  retriever: Retriever,
  question: string,
  k: number,
): Promise<Retrieval> {
  const { subjects = [], ...found } = await retriever.search(question, k);
  const areSubjects =
    subjects.length > 2 ||
    subjects.every(({ name }) => isName(name)) ||
    question.split(/\s+/).length <= SHORT_QUESTION_WORDS;
  if (subjects.length === 0 || !areSubjects) return found;
  const needed = PASSAGES_EACH * Math.min(subjects.length, MAX_SUBJECTS);
  return needed > k ? retriever.search(question, needed) : { ...found, subjects };
}

/** The question's subjects, if each has an answer of its own. */
export function separateSubjects({ question, subjects }: BaseRun): Subject[] | undefined {
  const rest = (subjects ?? []).reduce((text, { name }) => text.replace(name, ''), question);
  return RELATES.test(rest.replace(/\b(?:interest|forest|request|harvest|largest cit\w+)\b/gi, ''))
    ? undefined
    : subjects;
}

/** A small model that is asked about three countries answers for one, or mixes them up. */
export async function draftApart(
  recorder: Recorder,
  subjects: readonly Subject[],
  hits: Hit[],
): Promise<Reply> {
  recorder.set({ passages: hits });
  const said: CitedSentence[] = [];
  for (const { name, question, passages } of subjects) {
    const shown = passages
      .slice(0, PASSAGES_EACH)
      .map((id) => hits.findIndex((hit) => hit.id === id))
      .filter((at) => at >= 0)
      .map((at) => ({ source: hits[at]!, number: at + 1 }));
    if (shown.length === 0) continue;
    const maxTokens = Math.min(recorder.run.settings.max_tokens, TOKENS_EACH);
    const { text, finish } = await recorder.stage('draft', () =>
      recorder.write({
        messages: continuationPrompt(question, shown, '', recorder.run.settings),
        maxTokens,
      }),
    );
    const whole = readAnswer(text, hits.length).filter(
      (_, i, all) => finish === 'stop' || i === 0 || i < all.length - 1,
    );
    const fresh = whole.filter(
      ({ text }) => !declines(text) && !said.some((one) => one.text === text),
    );
    // A small model often answers, and then copies on from the passage.
    const onTopic = fresh.filter(({ text }) => overlap(question.replace(name, ''), text) > 0);
    said.push(...(onTopic.length > 0 ? onTopic : fresh).slice(0, SENTENCES_EACH));
    recorder.set({ answer: writeAnswer(said) });
  }
  const draft: Reply = { text: writeAnswer(said) || NO_ANSWER, finish: 'stop' };
  recorder.set({ draft });
  return draft;
}
