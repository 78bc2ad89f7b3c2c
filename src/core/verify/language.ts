// Warns when text is in a language that the verifier was not trained on.

import type { Verifier } from '../ports.ts';
import type { CitedSentence } from '../text/answer.ts';
import type { Source } from './evidence.ts';

const SAMPLE_CHARACTERS = 2000;
/** In fewer letters the detector confuses related languages, and takes names for French. */
const ENOUGH_LETTERS = 100;
const ENGLISH =
  /\b(?:the|of|and|is|are|were|with|that|this|from|has|have|it|its|by|which|not|they|their)\b/gi;
/** This share of English's commonest words settles the matter. */
const PLAINLY_ENGLISH = 0.04;
/** What a short text in the Latin script must show: a small word with an accent, or a foreign one. */
const FOREIGN =
  /(?<![\p{L}])(?:\p{Ll}*[^\P{Ll}a-z]\p{Ll}*|de[rmns]|das|ist|und|wurde|el|l[aeo]s?|est?|une?|en|il|di|het|een|em|och|jest|yang|dan|bir)(?![\p{L}])/u;
/** A covered language that scores this near to the best one gets the benefit of the doubt. */
const NEAR = 0.93;

/** Null if the text is covered, and otherwise its language's name where that is clear. */
async function uncovered(text: string, covered: readonly string[]): Promise<string | null> {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const letters = sample.match(/\p{L}/gu)?.length ?? 0;
  const latin = sample.match(/\p{sc=Latin}/gu)?.length ?? 0;
  const short = letters < ENOUGH_LETTERS;
  if (latin >= letters / 2) {
    const english = (sample.match(ENGLISH)?.length ?? 0) / sample.split(/\s+/).length;
    if (english >= PLAINLY_ENGLISH || (short && !FOREIGN.test(sample))) return null;
  }
  // Offline, the detector may be out of reach. That must not cost the reader an answer.
  const detector = await import('franc-min').catch(() => null);
  if (!detector) return covered.length === 1 ? '' : null;
  const ranked = detector.francAll(sample, { minLength: 4 });
  if (ranked.some(([code, score]) => covered.includes(code) && score >= NEAR)) return null;
  const [code] = ranked[0]!;
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  return short || code === 'und' ? '' : (names.of(code) ?? '');
}

/** A sentence for the reader, or null if the verifier covers the answer and what it cites. */
export async function languageWarning(
  sentences: readonly CitedSentence[],
  sources: readonly Source[],
  { languages }: Pick<Verifier, 'languages'>,
): Promise<string | null> {
  if (!languages) return null;
  const cited = [...new Set(sentences.flatMap(({ citations }) => citations))];
  // Names and figures in a table are in no language.
  const answer = sentences.flatMap(({ text, place }) => (place ? [] : text)).join(' ');
  for (const text of [...cited.map((n) => sources[n - 1]!.text), answer]) {
    const name = await uncovered(text, languages);
    if (name === null) continue;
    const only = languages.length === 1;
    return (
      `Some of the text seems to be in ${name ? `${name}, ` : ''}a language that this verifier does ` +
      `not cover, so its verdicts may be wrong.${only ? ' Choose the multilingual verifier.' : ''}`
    );
  }
  return null;
}
