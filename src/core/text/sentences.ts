// Finds sentence boundaries in plain text. Citation markers must be lifted out first: see answer.ts.

export interface Span {
  start: number;
  end: number;
}

/** Never the last word of a sentence. */
const TITLE =
  /(?:^|[^\p{L}])(?:Mr|Mrs|Ms|Dr|Prof|Rev|Hon|Pres|Gov|Sen|Rep|Gen|Col|Lt|Sgt|Capt|Adm|Maj|Mt|Ft|Ste|Messrs|vs?|cf|viz|e\.g|i\.e)\.$/u;
/** Not the last word when a number follows. */
const BEFORE_NUMBER =
  /(?:^|[^\p{L}])(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|nos?|vol|figs?|eq|pp?|art|sec|ch|ca?|approx|est|al|rs)\.$/iu;
/** The last word only when what follows looks like the start of a sentence. */
const AMBIGUOUS =
  /(?:^|[^\p{L}\p{N}°])(?:\p{Lu}|(?:\p{L}{1,2}\.)+\p{L}|St|Jr|Sr|Inc|Ltd|Co|Corp|Bros|Dept|Ave|etc)\.$/u;
const OPENER =
  /^["“(]?(?:The|An?|It|Its|He|She|They|We|His|Her|Their|This|That|These|Those|There|In|On|At|As|By|For|From|But|However|After|Before|When|While|Since|Although|Both|Most|Many|Some|Other|Today|Also|According|Additionally|If|Then)[\s,]/u;

const CLOSERS = `["'”’»)\\]*_」』）]*`;
/** As in a passage copied from an encyclopedia: "It opened in 1974.[4][5] It closed…". */
const FOOTNOTES = String.raw`(?:\[\d{1,3}\]){0,9}`;
const BOUNDARY = new RegExp(
  `(?<![.!?…])[.!?…।؟]+${CLOSERS}${FOOTNOTES}(?=\\s)|[。！？]+${CLOSERS}|\\n`,
  'gu',
);

/** So much of a sentence is looked back on. */
const LOOK_BACK = 200;
const IN_BRACKETS = /\([^()]*$/;
/** The number of a step, in a list that runs on in one line. */
const STEP_NUMBER = /^\s*\d{1,2}\.$/;

function endsSentence(soFar: string, after: string): boolean {
  // Any abbreviation may stand before a number in brackets, as in "(fl. 430 BC)".
  if (STEP_NUMBER.test(soFar) || (/^\d/.test(after) && IN_BRACKETS.test(soFar))) return false;
  const before = soFar.slice(-16);
  if (/^\p{Ll}(?!\p{Lu})/u.test(after) || TITLE.test(before)) return false;
  if (/^(?:[\d$€£§]|\(\d{4})/.test(after) && BEFORE_NUMBER.test(before)) return false;
  return !AMBIGUOUS.test(before) || OPENER.test(after);
}

/**
 * The sentences of a text as trimmed, ordered spans. A line break always ends one.
 * `certain` names positions that end a sentence if punctuation does, whatever the words around.
 */
export function sentenceSpans(text: string, certain: ReadonlySet<number> = new Set()): Span[] {
  const spans: Span[] = [];
  let start = 0;
  const close = (end: number): void => {
    const raw = text.slice(start, end);
    const from = end - raw.trimStart().length;
    if (from < end) spans.push({ start: from, end: start + raw.trimEnd().length });
    start = end;
  };
  for (const match of text.matchAll(BOUNDARY)) {
    const end = match.index + match[0].length;
    const soFar = text.slice(Math.max(start, end - LOOK_BACK), end);
    const after = text.slice(end, end + 40).trimStart();
    if (/^[\n。！？]/.test(match[0]) || certain.has(end) || endsSentence(soFar, after)) close(end);
  }
  close(text.length);
  return spans;
}

export function sentences(text: string): string[] {
  return sentenceSpans(text).map(({ start, end }) => text.slice(start, end));
}
