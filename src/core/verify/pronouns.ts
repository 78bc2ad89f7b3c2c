// Resolves a sentence that refers to the one before, as "It opened in 1974" does. English only.
// Judged as it stands, such a sentence is confirmed by anything at all that opened in 1974.

import { terms } from '../text/words.ts';

/** "However," or "In 1974," before the subject. */
const LEAD =
  '(?:(?:However|Also|Furthermore|Moreover|Today|Later|Then|Yes|No|Therefore|Thus|For example),? |[A-Z][a-z]{4,}ly, |(?:In|On|By|Since|After|Before|During|At|As of|According to) [^,]{1,40}(?:, \\d{4})?, )?';
const PRONOUN = new RegExp(`^(${LEAD})(it|he|she|they|its|his|her|their)(?=[ '’])`, 'i');
/** "It" that stands for nothing: "It is unclear whether…", "It takes an hour to…". */
const EMPTY_IT =
  /^it(?:['’]s| is| was| has been| (?:can|may|might|should|would|must) (?:\w+ )?be| seems| appears| remains)(?: \w+){0,2} (?:that|whether|if|how|why)\b|^it(?:['’]s| is| was| \w+ be)(?: \w+)? (?:\w+(?:ant|ent|al|ible|able|ful|ary)|best|hard|easy|difficult|safe|common|recommended|advised|worth) (?:to|for|\w+ing)\b|^it (?:takes|took|costs?|depends|rains|snows)\b.* (?:to|on|in) /i;

const VERB =
  '(?:is|was|are|were|has|have|had|can|could|will|would|may|might|must|should|does|do|did|\\p{Ll}{2,}ed|became|began|built|came|drew|fell|flew|found|gave|grew|held|led|left|lost|made|met|ran|rose|sang|sold|stood|took|went|won|wrote|\\p{Ll}+[^\\P{Ll}su]s(?= (?:(?:an?|the|about|over) |\\d|\\p{Lu})))';
const SUBJECT = new RegExp(
  `^${LEAD}((?:[^\\s,;:(]+ ){0,7}?[^\\s,;:(]+)(?:,| \\(| (?:also |last |first |still |\\p{Ll}+ly )?${VERB}(?![\\p{L}-]))`,
  'u',
);
const WORD = "\\p{Lu}[\\p{L}\\p{M}\\p{N}'’-]*";
const NAME = new RegExp(
  `(?<=[ "“])(?:(the )${WORD}(?: (?:of )?${WORD})*(?: (?!${VERB}\\b)\\p{Ll}{3,})?|${WORD}(?: (?:of |de |van |von |der )?${WORD})*)`,
  'gu',
);
/** Where no verb is recognised, the first word that could be one: "The café serves soup". */
const LIKELY_SUBJECT = new RegExp(
  `^${LEAD}((?:The|An?) (?:\\S+ ){0,2}?\\S+(?= \\p{Ll}+s )|(?!The |An? )${WORD}(?: ${WORD})*(?= \\p{Ll}))`,
  'u',
);
const NOT_A_THING =
  /^(?:there|here|this|that|these|those|what|who|which|when|where|why|how|whether|if|I|we|you|January|February|March|April|May|June|July|August|September|October|November|December|\w+day)\b/i;
/** "What is the capital of Peru?" and "When was the bridge built?" */
const ASKED_ABOUT =
  /^(?:wh\w+|how \w+) (?:is|was|are|were) (.{1,60}?)(?: (?:\w+ed|built|born|made))?\??$/i;
const MAX_CANDIDATES = 3;

const A_VERB = new RegExp(`\\S (?:${VERB}|\\p{Ll}+[^\\P{Ll}su]s(?= \\p{Ll}))(?![\\p{L}-])`, 'u');

/** A guess at whether it is a sentence, and not a title or a phrase. */
export function hasVerb(text: string): boolean {
  return A_VERB.test(text);
}

export function opensWithPronoun(sentence: string): boolean {
  const match = PRONOUN.exec(sentence);
  return match !== null && !EMPTY_IT.test(sentence.slice(match[1]!.length));
}

/** What a later pronoun could stand for: the sentence's subject, then the names in it. */
function things(sentence: string): string[] {
  const subject = PRONOUN.test(sentence)
    ? undefined
    : (ASKED_ABOUT.exec(sentence) ?? SUBJECT.exec(sentence) ?? LIKELY_SUBJECT.exec(sentence))?.[1];
  const names = [...sentence.matchAll(NAME)]
    .map(([name]) => name.replace(/['’]s?$/, ''))
    // "the Velmar bridge" keeps its noun, but "the Senate and" does not keep its "and".
    .map((name) => name.replace(/ \p{Ll}+$/u, (word) => (terms(word).length > 0 ? word : '')))
    .filter((name) => !subject?.includes(name));
  return [subject ?? '', ...names].filter((t) => terms(t).length > 0 && !NOT_A_THING.test(t));
}

/**
 * The ways to read a sentence with its opening pronoun spelled out, likeliest first; or the sentence
 * alone if it stands by itself. `before` is what precedes it, the question included.
 *
 * @example
 * readings('It opened in 1974.', ['Ines Harkov designed the Velmar bridge.']);
 * // ['Ines Harkov opened in 1974.', 'The Velmar bridge opened in 1974.']
 */
export function readings(sentence: string, before: readonly string[]): string[] {
  if (!opensWithPronoun(sentence)) return [sentence];
  const [opening, lead, pronoun] = PRONOUN.exec(sentence)! as unknown as [string, string, string];
  // A run of such sentences goes back to the last that opened with no pronoun.
  const anchor = before.findLastIndex((earlier) => !PRONOUN.test(earlier));
  const found = before.slice(Math.max(0, anchor)).flatMap(things);
  const personal = /^(?:he|she|his|her)$/i.test(pronoun);
  const people = found.filter((thing) =>
    /^(?!The |An? )\p{Lu}\S* (?:\S+ )*\p{Lu}\S*$/u.test(thing),
  );
  const likely = personal && people.length > 0 ? [found[0]!, ...people] : found;
  const candidates = [...new Set(likely)].slice(0, MAX_CANDIDATES);
  if (candidates.length === 0) return [sentence];

  const owns = /^(?:its|his|her|their)$/i.test(pronoun) ? "'s" : '';
  return candidates.map((thing) => {
    const named = lead
      ? thing.replace(/^(?:The|An?) /, (article) => article.toLowerCase())
      : thing[0]!.toUpperCase() + thing.slice(1);
    return lead + named + owns + sentence.slice(opening.length);
  });
}
