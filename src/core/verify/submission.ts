// Looks over an answer and its sources before any model is loaded to check them.

import { Problem } from '../errors.ts';
import { marks, readAnswer, type CitedSentence } from '../text/answer.ts';
import type { Source } from './evidence.ts';

export const MAX_ANSWER_CHARACTERS = 20_000;

const LINK = /https?:\/\/\S+|www\.\S+/g;
/** A link with less than this beside it is a reference, not the source itself. */
const TITLE_CHARACTERS = 80;

export interface Submission {
  sentences: CitedSentence[];
  /** What will make verdicts worse than they need be. */
  notes: string[];
}

/** `sources` is null when a collection will be searched. */
export function readSubmission(answer: string, sources: readonly Source[] | null): Submission {
  if (answer.length > MAX_ANSWER_CHARACTERS) {
    throw new Problem(
      'input',
      `The answer has ${answer.length} characters and the limit is ${MAX_ANSWER_CHARACTERS}. Check it in parts.`,
    );
  }
  const written = readAnswer(answer, Infinity);
  if (written.length === 0) throw new Problem('input', 'The answer is empty. Paste one first.');
  if (sources?.length === 0) {
    throw new Problem('input', 'There are no sources. Paste their text, or choose the collection.');
  }

  const given = (n: number): boolean => Boolean(sources?.[n - 1]?.text);
  const cited = new Set(written.flatMap(({ citations }) => citations));
  const absent = [...cited].filter((n) => !given(n)).sort((a, b) => a - b);
  const links = (sources ?? []).flatMap(({ text }, i) => {
    const words = text.replace(LINK, '');
    return words !== text && words.length < TITLE_CHARACTERS ? [i + 1] : [];
  });
  const notes = [
    absent.length > 0 &&
      (sources
        ? `The answer cites ${marks(absent.slice(0, 8))}${absent.length > 8 ? '…' : ''}, which the sources do not include.`
        : 'The answer’s own citations point to other sources, and were set aside.'),
    links.length > 0 &&
      `Only a link was given for ${marks(links)}. Citeloop opens no links: paste the text itself.`,
  ];
  return {
    sentences: written.map((s) => ({ ...s, citations: s.citations.filter(given) })),
    notes: notes.filter((note) => note !== false),
  };
}
