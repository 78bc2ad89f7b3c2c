// What every reader needs within a line of text: footnote calls, raised text and check boxes.

import type { Words } from './blocks.ts';

/** Unicode's own marks for an annotation. They stand in a text only while it is being read. */
const [OPENS, CLOSES] = ['\ufff9', '\ufffb'];
export const CALL = /\ufff9([^\ufff9\ufffb]*)\ufffb/g;

/** Goes into a text at the place that calls this footnote. */
export function called(note: string): string {
  return OPENS + withNotesInBrackets(note) + CLOSES;
}

export function withoutCalls(text: string): string {
  return text.replace(CALL, '');
}

export function withNotesInBrackets(text: string): string {
  return text.replace(CALL, ' ($1)');
}

const SUPERSCRIPTS = /(?<=\d)[⁺⁻]?[⁰¹²³⁴-⁹]+/g;

/** On one line, with single spaces. A power gets a caret, or search would read 10⁶ as 106. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\ufdd0\ufdd1]/g, '')
    .replace(SUPERSCRIPTS, (power) => `^${power.normalize('NFKC')}`)
    .replace(/\s+/g, ' ')
    .trim();
}

/** Lifts the footnotes out of a text, keeping their places. */
export function wordsOf(marked: string): Words {
  const notes: Words['notes'] = [];
  let text = '';
  marked.split(CALL).forEach((part, i) => {
    if (i % 2 === 0) text += part.replace(/[\ufff9\ufffb]/g, '');
    else if (part.trim()) notes.push({ at: (text = text.trimEnd()).length, text: tidy(part) });
  });
  return { text, ...(notes.length > 0 && { notes }) };
}

/** The reverse of `wordsOf`. */
export function withCalls({ text, notes = [] }: Words): string {
  return notes.reduceRight(
    (marked, note) => marked.slice(0, note.at) + called(note.text) + marked.slice(note.at),
    text,
  );
}

/** Raised numbers after a comma or a full stop point to a list of references. */
export function pointsToReferences(text: string, before: string): boolean {
  return /[.,;:!?”"]$/.test(before) && /^[\d\s,–()[\]-]+$/.test(text);
}

/**
 * What to write for text that is set above the line, after `before`.
 *
 * @example
 * raised('6', 'about 10'); // '^6'
 * raised('th', 'the 4'); // 'th'
 */
export function raised(text: string, before: string): string {
  const word = text.trim();
  if (text.includes(OPENS) || !/[\p{L}\p{N}]/u.test(word)) return text;
  if (/^(?:st|nd|rd|th|er|re|e|ème|o|a)$/.test(word) && /\d$/.test(before)) return text;
  if (pointsToReferences(word, before)) return text.endsWith(' ') ? ' ' : '';
  return text.replace(word, () =>
    /^[-−+]?[\p{L}\p{N}.]+$|^[([]/u.test(word) ? `^${word}` : `^(${word})`,
  );
}

export function checkBox(ticked: boolean): string {
  return ticked ? '☒' : '☐';
}

/**
 * A model does not know the signs, and takes every option of a form for chosen. Of the wordings
 * tried with the default verifier, only a plain "not" kept it from confirming an unticked one.
 *
 * @example
 * withBoxesInWords('Result: ☐ Passed ☒ Failed'); // 'Result: ☐ not Passed; ☒ Failed'
 * withBoxesInWords('Insured: ☒'); // 'Insured: ☒ yes'
 */
export function withBoxesInWords(text: string): string {
  if (!/[☐☑☒]/.test(text)) return text;
  return text.replace(/^.*[☐☑☒].*$/gm, (line) => {
    const [lead = '', ...rest] = line.split(/\s*([☐☑☒])[\s\ufdd1]*/);
    const boxes = rest.filter((_, i) => i % 2 === 0);
    const labels = rest.filter((_, i) => i % 2 === 1);
    let start = lead;
    // With no words after the last box, each label comes before its own.
    if (!/[\p{L}\p{N}]/u.test(labels.at(-1)!)) {
      const end = labels.pop()!;
      if (boxes.length === 1)
        return `${lead} ${boxes[0]} ${boxes[0] === '☐' ? 'no' : 'yes'}${end}`.trim();
      const [first] = /(?<=[:?.] )[^:?.]+$|\S*$/.exec(lead)!;
      start = lead.slice(0, lead.length - first.length);
      labels.unshift(first);
    }
    const options = boxes.map(
      (box, i) => `${box} ${box === '☐' ? 'not ' : ''}${labels[i]!.replace(/[,;]$/, '')}`,
    );
    return `${start.trim()} ${options.join('; ')}`.trim();
  });
}

/** Wingdings and Symbol have no Unicode letters of their own. These are the ones that carry meaning. */
const SYMBOLS: Record<string, Record<number, string>> = {
  wingdings: {
    0x6f: '☐',
    0x71: '☐',
    0x72: '☐',
    0xa8: '☐',
    0x78: '☒',
    0xfd: '☒',
    0xfe: '☒',
    0xfb: '✗',
    0xfc: '✓',
    0xe0: '→',
  },
  'wingdings 2': { 0xa3: '☐', 0x52: '☒', 0x53: '☒', 0x54: '☒', 0x4f: '✗', 0x50: '✓' },
  symbol: {
    ...Object.fromEntries([...'αβχδεφγηιϕκλμνοπθρστυϖωξψζ'].map((letter, i) => [0x61 + i, letter])),
    ...{ 0x2d: '−', 0x3c: '<', 0x3e: '>', 0x44: 'Δ', 0x53: 'Σ', 0x57: 'Ω', 0xa3: '≤', 0xae: '→' },
    ...{ 0xb0: '°', 0xb1: '±', 0xb3: '≥', 0xb4: '×', 0xb7: '•', 0xb8: '÷', 0xb9: '≠', 0xbb: '≈' },
  },
};

export function symbolOf(font: string, code: number): string | undefined {
  return SYMBOLS[font.toLowerCase()]?.[code & 0xff];
}

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

/** A list's number in the style that HTML calls `1`, `a`, `A`, `i` or `I`. */
export function numeral(number: number, style: string): string {
  if (!/^[ai]$/i.test(style) || number < 1 || number > 3999) return String(number);
  let [text, left] = ['', number];
  if (/a/i.test(style))
    text = String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  else for (const [letters, value] of ROMAN) for (; left >= value; left -= value) text += letters;
  return /[AI]/.test(style) ? text.toUpperCase() : text;
}
