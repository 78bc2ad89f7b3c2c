// Self-RAG's reflection tokens: their two spellings, and how to get them out of a text.

/** `published` is what the released checkpoints write. `named` puts the family before the label. */
export const SPELLINGS = ['published', 'named'] as const;
export type Spelling = (typeof SPELLINGS)[number];

/** A label's token in each spelling, in the order of `SPELLINGS`. */
export type Spelled = readonly [string, string];

export const REFLECTIONS = {
  retrieve: {
    yes: ['[Retrieval]', '[Retrieve=Yes]'],
    no: ['[No Retrieval]', '[Retrieve=No]'],
    continue: ['[Continue to Use Evidence]', '[Retrieve=Continue]'],
  },
  relevance: {
    yes: ['[Relevant]', '[IsRel=Relevant]'],
    no: ['[Irrelevant]', '[IsRel=Irrelevant]'],
  },
  support: {
    full: ['[Fully supported]', '[IsSup=Fully Supported]'],
    partial: ['[Partially supported]', '[IsSup=Partially Supported]'],
    none: ['[No support / Contradictory]', '[IsSup=No Support]'],
  },
  utility: {
    '1': ['[Utility:1]', '[IsUse=1]'],
    '2': ['[Utility:2]', '[IsUse=2]'],
    '3': ['[Utility:3]', '[IsUse=3]'],
    '4': ['[Utility:4]', '[IsUse=4]'],
    '5': ['[Utility:5]', '[IsUse=5]'],
  },
} as const satisfies Record<string, Record<string, Spelled>>;

export const PARAGRAPH = ['<paragraph>', '</paragraph>'] as const;

export const REFLECTION_TOKENS: readonly string[] = Object.values(REFLECTIONS).flatMap((family) =>
  Object.values<Spelled>(family).flat(),
);

export function spell(token: Spelled, spelling: Spelling): string {
  return token[SPELLINGS.indexOf(spelling)]!;
}

const S = '[ _-]{0,2}';
const LABEL = [
  `(?:no${S})?retrieval`,
  `continue${S}to${S}use${S}evidence`,
  `(?:ir|not${S})?relevant`,
  `(?:fully|partially|partly|not|un)${S}supported`,
  `no${S}support(?: ?/ ?contradictory)?`,
].join('|');
const FAMILY = `(?:retrieve|retrieval|is${S}(?:rel|sup|use)|utility)`;
const VALUE = `(?:${LABEL}|yes|no(?:ne)?|continue|supported|full|partial|\\d{1,2})\\b`;

/** Tokens as models really write them: in any case, loosely spaced, or short of a bracket. */
const TOKEN = new RegExp(
  [
    `\\[{1,2} ?/?(?:${LABEL}|${FAMILY}(?: ?[=:][^[\\]\\n]{0,30}| ?\\d)?) ?\\]{1,2}`,
    `\\[ ?${FAMILY} ?[=:](?: ?${VALUE})?`,
    `\\[ ?(?:${LABEL})\\b(?![^[\\]\\n]{0,40}\\])`,
    `\\bis(?:rel|sup|use) ?[=:] ?${VALUE}\\]?`,
    `\\b(?:retrieve|utility) ?[=:] ?${VALUE}\\]`,
    `\\b(?:fully|partially) supported\\]|\\b(?:ir)?relevant\\]|\\b(?:no )?retrieval\\]`,
    // A passage that the model made up for itself goes with its tags.
    '<paragraph>[^]*?(?:</paragraph>|$)|</paragraph>',
  ].join('|'),
  'gi',
);
/** Someone's own aside, such as "[not always relevant]", is passed over whole. */
const TOKEN_OR_ASIDE = new RegExp(`((?:(?:${TOKEN.source}) ?)+)|\\[[^[\\]\\n]{0,60}\\]`, 'gi');

/** Case and spacing do not tell two tokens apart. */
export function squeezed(text: string): string {
  return text.toLowerCase().replace(/[\s▁Ġ]/g, '');
}

const WHOLE = [...REFLECTION_TOKENS, ...PARAGRAPH].map(squeezed);

/**
 * The text without its reflection tokens, nor the start of one that it was cut off in. A stream is
 * cleaned by passing all of it so far.
 *
 * @example
 * stripReflection('[Relevant]Lima is the capital.[Fully supported][Util'); // 'Lima is the capital.'
 */
export function stripReflection(text: string): string {
  const tail = /[[<][^[\]<>\n]{0,30}$/.exec(text)?.[0];
  const cut = tail && WHOLE.some((token) => token.startsWith(squeezed(tail)));
  const whole = cut ? text.slice(0, -tail.length) : text;
  const rest = whole.replace(TOKEN_OR_ASIDE, (match, tokens: string | undefined, at: number) => {
    if (!tokens) return match;
    const nested = /\[[a-z][^\]\n]*$/i.test(whole.slice(Math.max(0, at - 30), at));
    const joins =
      !nested &&
      /\S/.test(whole[at - 1] ?? '') &&
      /[^\s.,;:!?]/.test(whole[at + match.length] ?? '');
    return joins ? ' ' : '';
  });
  // One token may have stood inside another.
  return rest === text ? text : stripReflection(rest);
}

/** Keeps the words, so that a passage can speak of a token without being read as one. */
export function disarmReflection(text: string): string {
  return text.replace(/\[([^[\]]{0,30})\]/g, (token, words: string) =>
    WHOLE.includes(squeezed(token)) ? `(${words})` : token,
  );
}
