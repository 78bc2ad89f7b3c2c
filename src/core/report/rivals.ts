// Hides what a passage says of a claim's rivals. One that describes two accounts in turn holds both "Easy
// Saver" and "a deposit of £1,000", and a verifier that sees it all may join the two.

import type { Passage } from '../ports.ts';
import { terms } from '../text/words.ts';
import { sentencesOf } from '../verify/evidence.ts';

/** What a claim is about, and the things that stand beside that in the report: other headings, rows or columns. */
export interface Subject {
  name: string;
  rivals: readonly string[];
}

/** A sentence is about what it names within this many terms of its start. */
const OPENING = 4;

/** Whether these terms name it, by a word that the `other` lacks or else in full, as "Lumen 3" beside "Lumen 4" must be. */
function naming(name: string, other: string): (words: readonly string[]) => boolean {
  const [all, others] = [terms(name), terms(other)];
  const own = all.filter((term) => !others.includes(term));
  const isWorded = own.some((term) => !/\d/.test(term));
  return (words) =>
    own.length > 0 &&
    (isWorded
      ? own.every((term) => words.includes(term))
      : words.join(' ').includes(all.join(' ')));
}

/** The positions of the sentences that open with the rival, or follow such a one, and do not name the subject. */
function aboutRival(
  title: string[],
  sentences: readonly string[][],
  subject: string,
  rival: string,
): number[] {
  const [isOwn, isRival] = [naming(subject, rival), naming(rival, subject)];
  const opens = (names: typeof isOwn, words: readonly string[]): boolean =>
    names(words.slice(0, OPENING + terms(rival).length));
  let hidden = isRival(title) && !isOwn(title);
  // Only a passage that turns from one to the other shows that they are things of a kind.
  if (!hidden && !isOwn(title) && !sentences.some((words) => opens(isOwn, words))) return [];
  return sentences.flatMap((words, i) => {
    hidden = !isOwn(words) && (hidden || opens(isRival, words));
    return hidden ? i : [];
  });
}

/** Its text, with those sentences blanked out so that every offset stays. A table's rows need no such help. */
export function withoutRivals(
  passage: Passage,
  subjects: readonly Subject[],
  claim: string,
): string {
  const { text, title, table } = passage;
  if (table || subjects.every(({ rivals }) => rivals.length === 0)) return text;
  const spans = sentencesOf(passage).filter(
    ({ start, end }) => !text.slice(start, end).includes('|'),
  );
  const [sentences, said] = [
    spans.map(({ start, end }) => terms(text.slice(start, end))),
    terms(claim),
  ];
  const hidden = new Set(
    subjects.flatMap(({ name, rivals }) =>
      rivals
        .filter((rival) => !naming(rival, name)(said))
        .flatMap((rival) => aboutRival(terms(title), sentences, name, rival)),
    ),
  );
  let shown = text;
  for (const { start, end } of [...hidden].map((i) => spans[i]!))
    shown = shown.slice(0, start).padEnd(end) + shown.slice(end);
  return shown;
}
