// STR-EM and STR-HIT: whether an output holds the short answers, by ALCE's rules or as whole words.

import { declines } from '../../core/verify/claims.ts';

export const ALCE_MEANS =
  'ALCE’s rules find an answer even inside another word or number, so “No” is found in a refusal, ' +
  'and “5” in “250”. They read only the first line, and three citations a sentence.';

/** What ALCE's scorer reads of an output: its first line. */
export function firstLine(output: string): string {
  return output.trim().split('\n')[0]!.replaceAll('<|im_end|>', '');
}

/** ALCE's way, which leaves ", 2" of "[1, 2]" behind. */
export function stripCitations(text: string): string {
  return text
    .replace(/ \[\p{Nd}+/gu, '')
    .replace(/\[\p{Nd}+/gu, '')
    .replaceAll(' |', '')
    .replaceAll(']', '');
}

/** Word boundaries are spelled out, because Python's know every script and JavaScript's do not. */
export function normalise(text: string): string {
  return text
    .toLowerCase()
    .replace(/[!-/:-@[-`{-~]/g, '')
    .replace(/(?<![\p{L}\p{N}])(?:an?|the)(?![\p{L}\p{N}])/gu, ' ')
    .replace(/[\s\x85]+/g, ' ')
    .trim();
}

/** ALCE's way: for each thing asked, whether any of its spellings is in the text, even inside a word. */
export function hits(text: string, answers: readonly (readonly string[])[]): boolean[] {
  const said = normalise(text);
  return answers.map((spellings) => spellings.some((answer) => said.includes(normalise(answer))));
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
/** A number with its sign and decimals, one character of a script without spaces, or a word. */
const PIECE = new RegExp(
  String.raw`(?:(?<![\p{L}\p{N}%)])[-−–])?(?:\d+|(?<![\p{L}\p{N}.])(?=\.\d))(?:,\d{3}(?!\d))*(?:\.\d+)*(?:['’]?s\b)?|[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}]|['’](?=\p{L}))+`,
  'gu',
);
const ARTICLE = /^(?:an?|the)$/i;

/** Numbers are fenced, so that 1 beside 5 never makes 15. Words are not, so that "U.S." is "US". */
function piecesOf(text: string): string[] {
  return (text.normalize('NFKC').match(PIECE) ?? []).map((piece) => {
    if (!/^[-−–.\d]/.test(piece)) return piece.replace(/['’]s$|['’]/g, '');
    const plain = piece.replace(/^[−–]/, '-').replace(/[,'’]/g, '');
    return `<${plain.replace(/^(-?)\./, '$10.').replace(/^(-?\d+)(?:\.0+|(\.\d*[1-9])0+)$/, '$1$2')}>`;
  });
}

const content = (pieces: string[]): string[] =>
  pieces.filter((piece) => !ARTICLE.test(piece)).map((piece) => piece.toLowerCase());

/** Whether some pieces in a row spell just this. */
function spells(pieces: readonly string[], wanted: string): boolean {
  return pieces.some((_, from) => {
    let joined = '';
    for (let i = from; i < pieces.length && wanted.startsWith(joined) && joined !== wanted; i++)
      joined += pieces[i];
    return joined === wanted;
  });
}

/** The answer "A" is there as a capital within a sentence, or alone: not as the article of "A bridge…". */
function hasLetter(sentence: string, wanted: string): boolean {
  const pieces = piecesOf(sentence);
  const opens = /^\W*\w+\s+(?!(?:is|was|and|or)\b)[\p{L}\p{N}]/u.test(sentence);
  if (pieces.length === 1) return pieces[0]!.toLowerCase() === wanted.toLowerCase();
  return pieces.slice(Number(opens)).includes(wanted[0]!.toUpperCase() + wanted.slice(1));
}

/** For each thing asked, whether one of its spellings is in these sentences as whole words and numbers. */
export function wholeHits(
  sentences: readonly string[],
  answers: readonly (readonly string[])[],
): boolean[] {
  const said = sentences.filter((sentence) => !declines(sentence));
  const pieces = content(said.flatMap(piecesOf));
  const isThere = (answer: string): boolean => {
    const own = piecesOf(answer);
    const wanted = content(own).join('');
    if (wanted) return spells(pieces, wanted);
    return said.some((sentence) =>
      own.length > 0 ? hasLetter(sentence, own[0]!) : answer.trim() && sentence.includes(answer),
    );
  };
  return answers.map((spellings) => spellings.some(isThere));
}
