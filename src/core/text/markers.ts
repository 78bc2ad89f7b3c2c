// Recognises the many ways a model writes a citation, and lifts them out of the text.

export interface Marker {
  /** Its position in the text that remains. */
  at: number;
  /** As written, so possibly out of range. Empty for a copied placeholder such as `[source]`. */
  numbers: number[];
}

const LABEL = '(?:source|passage|document|doc|reference|ref|citation|cite|context|id)s?';
const NUMBER = `(?:${LABEL}[ _:#.-]{0,3}|[\\^#])?\\d{1,3}`;
const JOIN = ' {0,2}(?:,? ?and|[,;，、&–—-]|to) {0,2}';
const LIST = `${NUMBER}(?:${JOIN}${NUMBER}){0,30}`;
const PLACEHOLDER = `${LABEL}(?:[ _-]?(?:id|number|no|n|x|needed|#))?|n`;
const MARKER = new RegExp(
  [
    `\\[\\[(?:${LIST})\\]\\]`,
    `[\\[【［] ?(?:(?:see )?${LIST}(?:(?::\\d+)?†[^\\]】\\n]{0,60})?|${PLACEHOLDER}) ?[\\]】］]`,
    // Round brackets need a label or square ones inside: "(2)" is too often something else.
    `[(（](?:see )?(?:(?=${LABEL})${LIST}|(?:${LABEL}:? ?)?(?:\\[${LIST}\\][, ]{0,2}){1,10})[)）]`,
  ].join('|'),
  'giu',
);
/** What may stand between two markers of one group, as in `[1], [2]` or `[1]-[3]`. */
const BETWEEN = /^ ?(?:,? ?and|[,;–-])? ?$/;
/** A word that needs the marker as its object, as in "According to [2], …". */
const LEAD_IN =
  /(?:\b(?:according to|based on|as (?:stated|noted|mentioned|described|shown) in|per|see|in|from)|\b(?:passage|source|document)s?) $/i;

function numbersIn(marker: string): number[] {
  const found: number[] = [];
  const list = marker.replace(/(?::\d+)?†.*/, '');
  for (const [, from, to] of list.matchAll(/(\d+)(?: *(?:[–—-]|to) *[^\d,;]*?(\d+))?/g)) {
    const [first, last] = [Number(from), Number(to ?? from)];
    for (let n = Math.min(first, last); n <= Math.max(first, last); n++) found.push(n);
  }
  return found;
}

/** Code such as `a[0]`, `x[1]` or `` `rows[2]` ``, and links such as `[1](url)`. */
function isOtherBracket(text: string, start: number, end: number): boolean {
  if (text[start] !== '[') return false;
  const before = text.slice(Math.max(0, start - 200), start);
  const after = text.slice(end, end + 200);
  if (/^\([^\s)]*\)/.test(after)) return true;
  if (/`[^`\s]*$/.test(before) && /^[^`\s]*`/.test(after)) return true;
  if (/\w$/.test(before) && /^\[(?:0|n)\]/.test(text.slice(start, end))) return true;
  return /(?:^|[\s(=])[a-z](?:\[\d+\])*$/.test(before) && !/\d [a-z]$/.test(before);
}

/**
 * Removes citation markers, with the space before them, and says where they stood.
 * One that the sentence needs for its grammar becomes words: "According to passage 2, …".
 */
export function liftMarkers(text: string): { text: string; markers: Marker[] } {
  const groups: { start: number; end: number; numbers: number[] }[] = [];
  for (const match of text.matchAll(MARKER)) {
    const [start, end] = [match.index, match.index + match[0].length];
    if (isOtherBracket(text, start, end)) continue;
    const last = groups.at(-1);
    const gap = last && start - last.end < 8 ? text.slice(last.end, start) : undefined;
    if (last && gap !== undefined && BETWEEN.test(gap)) {
      const range = /[–-]/.test(gap) ? `${last.numbers.at(-1) ?? ''}-` : '';
      last.numbers.push(...numbersIn(range + match[0]));
      last.end = end;
    } else {
      groups.push({ start, end, numbers: numbersIn(match[0]) });
    }
  }

  const markers: Marker[] = [];
  let rest = '';
  let from = 0;
  for (const { start, end, numbers } of groups) {
    const before = text.slice(from, start);
    const after = text.slice(end, end + 40);
    const leadIn = LEAD_IN.exec(before.slice(-24))?.[0];
    const opensLine = /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, start - 8), start));
    if (leadIn && numbers.length > 0 && /^(?:,| \p{Ll})/u.test(after)) {
      const noun = /passage|source|document/i.test(leadIn) ? '' : 'passage ';
      rest += before + noun + [...new Set(numbers)].join(' and ');
      markers.push({ at: rest.length, numbers });
    } else if (opensLine && /^:? *[\p{L}\p{N}"“]/u.test(after)) {
      // "[1] Lima is the capital." Step inside, so that it is not read as trailing the line above.
      rest += before;
      markers.push({ at: rest.length + 1, numbers });
      from = end + /^:? */.exec(after)![0].length;
      continue;
    } else {
      rest += before.slice(0, before.length - / {0,8}$/.exec(before.slice(-8))![0].length);
      markers.push({ at: rest.length, numbers });
      // "A is red. [1]." has one full stop too many; "1889.[1]It" has a space too few.
      const doubled = /[.!?]$/.test(rest.slice(-1)) && /^\.(?!\.)/.test(after);
      if (/^[\p{Lu}\p{Ll}\p{N}]/u.test(after)) rest += ' ';
      from = end + Number(doubled);
      continue;
    }
    from = end;
  }
  return { text: rest + text.slice(from), markers };
}

/** Rewrites a document's own marks, such as a footnote `[3]`, so that a copy of one cites nothing. */
export function disarmMarkers(text: string): string {
  return text.replace(MARKER, (marker: string, at: number) =>
    isOtherBracket(text, at, at + marker.length)
      ? marker
      : `{${marker.replace(/[[\]【】［］()（）]/g, '')}}`,
  );
}
