// Checks a claim's figures against its evidence. NLI models often let one changed digit pass.

const UNITS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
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

/** Whether each figure that the claim gives in digits is in the evidence, exactly or rounded. */
export function figuresAgree(claim: string, evidence: string): boolean {
  const fold = (text: string): string => text.normalize('NFKC').toLowerCase();
  const known = figures(inDigits(fold(evidence)));
  const claimed = figures(
    fold(claim).replace(/\b(?:passage|source|document)s? \d+(?: and \d+)*/g, ''),
  );
  return claimed.every(({ value, step }) =>
    known.some((figure) => Math.abs(figure.value - value) <= step / 2),
  );
}
