// Checks a claim's figures against its evidence. NLI models often let one changed digit pass.

import { terms } from '../text/words.ts';

const UNITS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const ORDINALS = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
  thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(
  /\s+/,
);
const SCALES: Record<string, number> = {
  hundred: 1e2,
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  trillion: 1e12,
};

const SPELLED = new RegExp(
  `\\b(?:(${TENS.join('|')})(?:[ -](${UNITS.slice(1, 10).join('|')}))?|(${[...UNITS, ...ORDINALS].join('|')}))\\b`,
  'g',
);
const FIGURE = new RegExp(
  `(\\d{1,3}(?:,\\d{3})+(?!\\d)|\\d+)(?:\\.(\\d+))?(?: ?(${Object.keys(SCALES).join('|')}))?`,
  'g',
);

interface Figure {
  value: number;
  /** The place of its last digit: 100,000 for "5.2 million". */
  step: number;
}

function figures(text: string): Figure[] {
  return [...text.matchAll(FIGURE)].map(([, whole = '', decimals = '', word = '']) => {
    const scale = SCALES[word] ?? 1;
    const value = Number(`${whole.replaceAll(',', '')}.${decimals}0`) * scale;
    // "332,000" may be rounded; a year has no comma, and is not.
    const zeros = whole.includes(',') && !decimals ? /(?:,000)*$/.exec(whole)![0].length / 4 : 0;
    return { value, step: (scale * 1000 ** zeros) / 10 ** decimals.length };
  });
}

function inDigits(text: string): string {
  return text.replace(SPELLED, (_, tens?: string, unit = 'zero', word = '') =>
    String(
      tens
        ? 20 + 10 * TENS.indexOf(tens) + UNITS.indexOf(unit as string)
        : Math.max(UNITS.indexOf(word as string), ORDINALS.indexOf(word as string) + 1),
    ),
  );
}

/** A whole number and the word that it counts, as in "3 doses". */
const COUNTED = /(?<![\d.,])(\d+) (\p{L}{3,})/gu;
const MENTION = /\b(?:passage|source|document)s? (?:id )?\d+(?: and \d+)*/g;

/**
 * Whether each figure that the claim gives in digits is in the evidence, exactly or rounded.
 * One in words may be the writer's own count, so it fails only against another count of that thing.
 */
export function figuresAgree(claim: string, evidence: string): boolean {
  const fold = (text: string): string => text.normalize('NFKC').toLowerCase();
  const [said, written] = [fold(claim).replace(MENTION, ''), inDigits(fold(evidence))];
  const known = figures(written);
  const isKnown = ({ value, step }: Figure): boolean =>
    known.some((figure) => Math.abs(figure.value - value) <= step / 2);
  const counted = new Set([...written.matchAll(COUNTED)].flatMap(([, , word]) => terms(word!)));
  const recounted = [...inDigits(said.replace(/\b(?:one|first)\b/g, '')).matchAll(COUNTED)]
    .filter(([, , word]) => terms(word!).some((term) => counted.has(term)))
    .flatMap(([phrase]) => figures(phrase));
  return [...figures(said), ...recounted].every(isKnown);
}
