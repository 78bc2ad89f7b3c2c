// Joins lines that were wrapped, and mends the words that were broken at their ends.

import { unspacedCharacters } from '../../text/words.ts';

/** These seldom end a syllable of one word. */
const COMPOUND =
  /^(?:well|self|non|long|short|high|low|half|full|cross|anti|one|two|three|four|five|third|large|small|open|real)$/i;
const WORD = /\p{L}+(?:-\p{L}+)*/gu;

export function spellingsIn(lines: readonly string[]): ReadonlySet<string> {
  return new Set(lines.flatMap((line) => line.toLowerCase().match(WORD) ?? []));
}

function join(a: string, b: string, known: ReadonlySet<string>): string {
  const end = a.slice(-40);
  if (end.endsWith('\u00ad')) return a.slice(0, -1) + b;
  if (!/[\p{L}\p{N}][-‐]$/u.test(end)) {
    const unspaced = [end.at(-1) ?? '', b[0] ?? ''].every(
      (c) => /[、。，]/.test(c) || (unspacedCharacters(c).length > 0 && !/\p{sc=Hangul}/u.test(c)),
    );
    return a + (unspaced ? '' : ' ') + b;
  }
  const [head, tail] = [
    /[\p{L}-]*(?=.$)/u.exec(end)![0].toLowerCase(),
    /^\p{Ll}[\p{L}-]*/u.exec(b)?.[0],
  ];
  if (tail === 'and' || tail === 'or')
    return known.has(head + tail) ? a.slice(0, -1) + b : `${a} ${b}`;
  const compound = !head || !tail || known.has(`${head}-${tail}`) || COMPOUND.test(head);
  return (compound && !(head && tail && known.has(head + tail)) ? a : a.slice(0, -1)) + b;
}

/** A hyphen at the end of a line stays if `known` has that spelling, and not the other. */
export function joinLines(
  lines: readonly string[],
  known: ReadonlySet<string> = new Set(),
): string {
  return lines.reduce((a, b) => join(a, b, known));
}
