// What plain comparisons of words say about a claim and its evidence. Fitted heads weigh these beside
// the model's own reading. docs/developing/benchmarks.md gives the worth of each.

import type { SignalledPair } from '../ports.ts';
import { sentences, type Span } from '../text/sentences.ts';
import { overlap, terms } from '../text/words.ts';
import { premise, type Source } from './evidence.ts';
import type { Exhibit } from './exhibit.ts';
import { listsAgree } from './lists.ts';
import { namesAgree } from './names.ts';

export function wordSpans(claim: string): Span[] {
  return [...claim.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
  }));
}

function pairsOf(words: readonly string[]): string[] {
  return words.slice(1).map((word, i) => `${words[i]} ${word}`);
}

export function signalled(
  claim: string,
  { excerpt, strayFigures, backwards }: Exhibit,
  cited: readonly Source[],
): SignalledPair {
  const shown = terms(excerpt);
  const [inExcerpt, phrases] = [new Set(shown), new Set(pairsOf(shown))];
  const whole = `${excerpt}\n${cited.map(premise).join('\n')}`;
  const inSources = new Set(terms(whole));
  const signals = {
    figure: Number(strayFigures.length > 0),
    // Beside other new words, a new name is as often a paraphrase. Alone, it has taken another's place.
    name: Number(
      !namesAgree(claim, whole) &&
        terms(claim.replace(/\p{Lu}\S*/gu, '')).every((word) => inSources.has(word)),
    ),
    direction: Number(backwards),
    list: Number(!listsAgree(claim, excerpt)),
  };
  // Figures have no say in this, or one from the wrong sentence would choose that sentence.
  const wording = claim.replace(/\d[\d,.]*/g, (figure) =>
    /^(?:19|20)\d\d\b[,.]?$/.test(figure) ? figure : '',
  );
  const [closest = ''] = sentences(excerpt).sort(
    (a, b) => overlap(wording, b) - overlap(wording, a),
  );
  const inClosest = new Set(terms(closest));

  let last = '';
  const wordSignals = wordSpans(claim).map(({ start, end }) => {
    const own = terms(claim.slice(start, end));
    const joins = own.length > 0 && phrases.has(`${last} ${own[0]}`);
    last = own.at(-1) ?? last;
    // Whether it is a content word, is missing from three ever wider texts, follows on as there, and is a stray figure.
    return [
      own.length > 0,
      own.some((word) => !inClosest.has(word)),
      own.some((word) => !inExcerpt.has(word)),
      own.some((word) => !inSources.has(word)),
      joins,
      strayFigures.some((stray) => stray.start < end && start < stray.end),
    ].map(Number);
  });
  return { evidence: excerpt, claim, signals, wordSignals };
}
