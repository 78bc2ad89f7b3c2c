// The Lab's bundled question sets, made from the Factbook passages by templates. Both hold the same
// questions, so that a difference between them comes from the passages alone.

import type { Passage } from '../../src/core/ports.ts';
import { seeded, shuffled } from '../../src/core/random.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { distractorsFor } from '../../src/lab/datasets/noise.ts';
import { BUNDLED_QUESTIONS, type BundledSet } from '../../src/lab/datasets/sources.ts';

/** One question in this many loses the passages that answer it. */
const UNANSWERABLE_EVERY = 10;
const NOISY_PASSAGES = 8;

/** The topic of the passage, a pattern for the place and the answer, and what to call the answer. */
const FACTS: [topic: string, pattern: RegExp, noun: string][] = [
  ['capital', /The capital of ([^.;]+?) is ([A-Z][\w' -]+)\./, 'capital'],
  ['climate', /The highest point of ([^.;]+?) is ([A-Z][A-Za-z' -]+) [\d,]+ m\./, 'highest point'],
  ['location', /The total area of ([^.;]+?) is ([\d,]{5,}) sq km\./, 'total area'],
  ['population', /The population of ([^.;]+?) is ([\d,]{6,}) \(/, 'population'],
  [
    'independence',
    /The date of independence of ([^.;]+?) is \d+ \w+ (\d{4}) \(/,
    'date of independence',
  ],
  ['economy', /The unemployment rate in ([^.;]+?) is (\d+\.\d)%/, 'unemployment rate'],
];

interface Fact {
  passage: Passage;
  place: string;
  answer: string;
  noun: string;
}

function factsIn(passages: readonly Passage[]): Fact[] {
  return FACTS.flatMap(([topic, pattern, noun]) => {
    const passage = passages.find(({ id }) => id.endsWith(`/${topic}`));
    const [, place, answer] = pattern.exec(passage?.text ?? '') ?? [];
    // A capital named after its country would be hit by repeating the question.
    return passage && place && answer && !place.includes(answer)
      ? [{ passage, place, answer, noun }]
      : [];
  });
}

/** Each set as JSON Lines. A question asks for two facts from two passages. */
export async function bundledSets(passages: readonly Passage[]): Promise<[BundledSet, string][]> {
  const random = seeded('bundled sets');
  const search = new Search(passages);
  const places = [...new Set(passages.flatMap(({ id }) => /^factbook\/\w+\//.exec(id) ?? []))];
  const rich = places
    .map((prefix) => factsIn(passages.filter(({ id }) => id.startsWith(prefix))))
    .filter((facts) => facts.length >= 4);

  const sets = { clean: '', noisy: '' };
  for (const [i, facts] of shuffled(rich, random).slice(0, BUNDLED_QUESTIONS).entries()) {
    const [first, second] = shuffled(facts, random) as [Fact, Fact];
    const question = `What is the ${first.noun} of ${first.place}, and what is its ${second.noun}?`;
    const gold = { answers: [[first.answer], [second.answer]] };
    const sources = [first.passage, second.passage];
    const others = await distractorsFor({ question, gold }, sources, search, NOISY_PASSAGES);
    const unanswerable = (i + 1) % UNANSWERABLE_EVERY === 0;
    const line = (total: number): string => {
      const shown = [...(unanswerable ? [] : sources), ...others].slice(0, total);
      const item = {
        id: first.passage.id.split('/')[1],
        question,
        ...(unanswerable
          ? { unanswerable }
          : { qa_pairs: gold.answers.map((short_answers) => ({ short_answers })) }),
        passages: shuffled(shown, random).map((passage) => {
          const { title, text, source } = passage;
          return { title, text, source, relevant: sources.includes(passage) };
        }),
      };
      return `${JSON.stringify(item)}\n`;
    };
    sets.clean += line(sources.length + 1);
    sets.noisy += line(NOISY_PASSAGES);
  }
  return [
    ['factbook-clean', sets.clean],
    ['factbook-noisy', sets.noisy],
  ];
}
