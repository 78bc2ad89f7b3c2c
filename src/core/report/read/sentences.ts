// Cuts a paragraph or a bullet into claims.

import { tidy } from '../../documents/inline.ts';
import { markedSentences, wording } from '../../text/answer.ts';
import type { Span } from '../../text/sentences.ts';
import type { Piece } from '../model.ts';
import type { ReadClaim, Statement } from './claim.ts';
import { placeOf } from './line.ts';
import type { Words } from './words.ts';

export type ReadSentence = Pick<
  ReadClaim,
  'text' | 'statements' | 'placed' | 'citeAt' | 'start' | 'end'
> & {
  pieces: Piece[];
  /** Whether a citation follows its full stop. */
  citesAfter: boolean;
};

/** Stands for a source's name. */
const SOURCE = '\ufffc+';
const SAYS =
  '(?:also )?(?:f(?:inds?|ound)|(?:report|show|suggest|confirm)(?:s|ed)?|(?:not|stat|argu|estimat|conclud|observ)(?:es?|ed)|says?|said|wr(?:ites?|ote))';
const ATTRIBUTING = String.raw`(?:according to|based on|per|as \w+ (?:in|by))`;
/** The source does not say who it is, so these words are no part of what it must back. */
const OPENING = new RegExp(
  `^(?:${ATTRIBUTING} (?:the |passage |source )?${SOURCE},? |(?:the )?${SOURCE} ${SAYS} (?:that )?|did you know (?:that )?|why not (?=.*\\?$)|isn['’]t it (?:\\w+ ){1,2}that )`,
  'i',
);
const CLOSING = new RegExp(`(?:,? ${ATTRIBUTING}(?: (?:the )?${SOURCE})?)(?=[.!]?$)`, 'i');

function statementOf(words: Words, span: Span): Statement {
  const { origins, markers } = words.lifted;
  const names = [
    ...words.marks.filter(({ inText }) => inText),
    ...markers.filter(({ needed }) => needed),
  ];
  const text = words.text.slice(span.start, span.end);
  const blanked = text.replace(/[^]/g, (character, i: number) =>
    names.some(
      ({ start, end }) => start <= origins[span.start + i]! && origins[span.start + i]! < end,
    )
      ? '\ufffc'
      : character,
  );
  const start = OPENING.exec(blanked)?.[0].length ?? 0;
  const end = CLOSING.exec(blanked)?.index ?? text.length;
  if (end <= start || end - start === text.length)
    return { text: tidy(text), start: 0, end: text.length };
  const said = wording(tidy(text.slice(start, end)));
  return { text: `${said.charAt(0).toUpperCase()}${said.slice(1)}.`, start, end };
}

export function sentencesOf(words: Words): ReadSentence[] {
  const { line } = words;
  const found = markedSentences(words.lifted);
  const starts = found.map((span, i) =>
    i === 0 ? 0 : Math.min(words.inLine(span).start, span.markers[0]?.start ?? Infinity),
  );
  return found.map((span, i) => {
    const shown = { start: starts[i]!, end: starts[i + 1] ?? line.text.length };
    const whole = {
      ...shown,
      end: shown.start + line.text.slice(shown.start, shown.end).trimEnd().length,
    };
    const text = words.text.slice(span.start, span.end);
    const last = span.markers.findLast(({ marks }) =>
      marks.some(({ citations }) => citations.length > 0),
    );
    return {
      text,
      ...placeOf(line, whole),
      statements: [statementOf(words, span)],
      placed: words.placed(shown),
      citeAt: words.after(span.start + wording(text).replace(/(?<=.)[:：]$/, '').length),
      pieces: words.pieces(whole, span),
      citesAfter: last !== undefined && last.at >= span.end && wording(text) !== text,
    };
  });
}
