// Splits sentences where NLTK's English Punkt model does, for ALCE's scorer. The product's own
// splitter is text/sentences.ts. Punkt's table of 20,000 words is stood in for by a list of openers.

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Those that the model learnt. It does not know "e.g", "no" or "mt", and so splits after them. */
const ABBREVIATIONS = words(
  `a.a a.c a.d a.g a.h a.m a.m.e a.s a.t adm ala ariz aug ave b.f b.v bros c c.i.t c.o.m.b c.v calif
  chg cie co col colo conn corp cos ct d d.c d.h d.w dec dr e e.f e.h e.l e.m f f.g f.j feb fla fri ft
  g g.d g.f g.k ga gen h h.c h.f h.m i.m.s ill inc j.b j.c j.j j.k j.p j.r jan jr k kan ky l l.a l.f
  l.p lt ltd m m.b.a m.d.c m.j maj messrs mg mich minn mr mrs ms n n.c n.d n.h n.j n.m n.v n.y nev nov
  oct ok okla ore p p.a.m p.m pa ph.d prof r r.a r.h r.i r.j r.k r.t rep reps s s.a s.a.y s.c s.g
  s.p.a s.s sen sep sept sr st sw t t.j tenn tues u.k u.n u.s u.s.a u.s.s.r v va vs vt w w.c w.r w.va
  w.w wash wed wis yr`,
);
/** With a capital, these start a sentence even after an abbreviation. */
const OPENERS = words(
  `according although among both but despite even he however i if in indeed instead it many meanwhile
  moreover most nevertheless nonetheless nor sales separately similarly since so some the there these
  they this though thus under when while yet additionally therefore furthermore their its she`,
);
/** Seen in lower case too, so not certainly a name when they follow an initial. */
const COMMON = words(
  'a after also an and as at before by during for from his her on that then to we with',
);

/** A word's last mark, with any closing quotes and brackets, and the token after it. */
const ENDING = /[.?!](?=[?!)";}\]*:@'({[‘’“”«»]|\s+\S)(?:["')\]}‘’“”«»]+?(?=\s|--|$))?/g;
const LAST_WORD = /[^\s?!)";}\]*:@'({[‘’“”«»`&#]*$/;
const NEXT_TOKEN = /^\s*([\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*|\S)/u;

function endsAtFullStop(before: string, after: string): boolean {
  const word = LAST_WORD.exec(before)![0].toLowerCase();
  const next = NEXT_TOKEN.exec(after)?.[1] ?? '';
  const capital = /^\p{Lu}/u.test(next);
  const opens = capital && OPENERS.has(next.toLowerCase());
  const known = ABBREVIATIONS.has(word) || ABBREVIATIONS.has(word.split('-').at(-1)!);
  const initial = /^\p{L}$/u.test(word);
  if (known || word.endsWith('.')) return opens && !initial;
  const goesOn = /^[\p{Ll};:,.!?]/u.test(next);
  if (initial) return !goesOn && (!capital || opens || COMMON.has(next.toLowerCase()));
  return !(goesOn && /^-?[.,]?\d[\d,.-]*$/.test(word));
}

export function punktSentences(text: string): string[] {
  const found: string[] = [];
  let start = 0;
  for (const { 0: ending, index } of text.matchAll(ENDING)) {
    const after = text.slice(index + 1, index + 80);
    const before = text.slice(Math.max(start, index - 80), index);
    if (/^[?!]/.test(after) || (ending[0] === '.' && !endsAtFullStop(before, after))) continue;
    found.push(text.slice(start, (start = index + ending.length)));
  }
  return [...found, text.slice(start)].map((sentence) => sentence.trim()).filter(Boolean);
}
