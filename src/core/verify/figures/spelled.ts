// Numbers in English words, from "third" to "two hundred and fifty thousand".

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const ORDINALS = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
  thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(
  /\s+/,
);

export const SCALES: Record<string, number> = {
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  trillion: 1e12,
};

const ANY_SCALE = Object.keys(SCALES).join('|');
const ONES = [...SMALL.slice(1, 10), ...ORDINALS.slice(0, 9)].join('|');
const UNDER_100 = String.raw`(?:(?:${TENS.join('|')})(?:[ -](?:${ONES})\b)?|${[...SMALL, ...ORDINALS].join('|')})\b`;
const UNDER_1000 = String.raw`(?:(?:${UNDER_100}|a) (?:hundred(?: (?:and )?${UNDER_100})?|dozen)\b|${UNDER_100})`;

/** A pattern for lower-case text. It leaves a closing scale, such as "million", to its caller. */
export const SPELLED = String.raw`\b(?:(?:half )?a(?= (?:${ANY_SCALE})\b)|${UNDER_1000}(?: thousand,? (?:and )?${UNDER_1000})?(?: and a half)?)`;

export function spelledValue(words: string): number {
  const [thousands, rest] = words.split(/ thousand,? /);
  if (rest) return 1000 * spelledValue(thousands!) + spelledValue(rest);
  if (words === 'half a') return 0.5;
  return words.split(/[ -]/).reduce((sum, word) => {
    if (word === 'hundred') return sum * 100;
    if (word === 'dozen') return sum * 12;
    if (word === 'half') return sum + 0.5;
    if (word === 'a') return sum || 1;
    if (TENS.includes(word)) return sum + 20 + 10 * TENS.indexOf(word);
    return sum + Math.max(SMALL.indexOf(word), ORDINALS.indexOf(word) + 1);
  }, 0);
}
