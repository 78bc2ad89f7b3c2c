// Invented facts about invented places and things, for short claims, comparisons and questions.

import { seeded, shuffled } from '../../src/core/random.ts';
import type { Source } from '../../src/core/verify/evidence.ts';
import { inMarkdown } from '../labelled/table-claims.ts';

interface Measure {
  header: string;
  unit: string;
  /** NAME is the thing and VALUE its figure. The first is how a source puts it. */
  says: string[];
  asks: string[];
  /** In "a/b" the first word is for more. GAP is the difference. */
  compares: string[];
}

function measure(header: string, unit: string, ...lists: string[]): Measure {
  const [says, asks, compares] = lists.map((list) => list.split('; ')) as [
    string[],
    string[],
    string[],
  ];
  return { header, unit, says, asks, compares };
}

const KINDS: Measure[][] = [
  [
    measure(
      'Area',
      ' square kilometres',
      'NAME has an area of VALUE; NAME covers VALUE; The area of NAME is VALUE',
      'How big is NAME?; What is the area of NAME?',
      'NAME is larger/smaller than OTHER; NAME covers more/less land than OTHER; NAME is GAP bigger/smaller than OTHER',
    ),
    measure(
      'Population',
      ' people',
      'NAME has a population of VALUE; VALUE live in NAME; NAME is home to VALUE',
      'How many people live in NAME?; What is the population of NAME?',
      'NAME has more/fewer people than OTHER; NAME is more/less populous than OTHER; The population of NAME is GAP higher/lower than that of OTHER',
    ),
  ],
  [
    measure(
      'Length',
      ' metres',
      'The NAME bridge is VALUE long; The length of the NAME bridge is VALUE',
      'How long is the NAME bridge?',
      'The NAME bridge is longer/shorter than the OTHER bridge; The NAME bridge is GAP longer/shorter than the OTHER bridge',
    ),
    measure(
      'Cost',
      ' euros',
      'The NAME bridge cost VALUE; Building the NAME bridge took VALUE',
      'What did the NAME bridge cost?; How expensive was the NAME bridge?',
      'The NAME bridge cost more/less than the OTHER bridge; The NAME bridge was dearer/cheaper than the OTHER bridge',
    ),
  ],
  [
    measure(
      'Pupils',
      ' pupils',
      'NAME School has VALUE; VALUE attend NAME School',
      'How many pupils does NAME School have?',
      'NAME School has more/fewer pupils than OTHER School; NAME School has GAP more/fewer than OTHER School',
    ),
    measure(
      'Library books',
      ' books',
      'The library of NAME School holds VALUE; NAME School owns VALUE',
      'How many books does NAME School have?',
      'NAME School has more/fewer books than OTHER School; NAME School owns GAP more/fewer than OTHER School',
    ),
  ],
  [
    measure(
      'Weight',
      ' kg',
      'The NAME engine weighs VALUE; The weight of the NAME engine is VALUE',
      'How heavy is the NAME engine?; What does the NAME engine weigh?',
      'The NAME engine is heavier/lighter than the OTHER engine; The NAME engine weighs GAP more/less than the OTHER engine',
    ),
    measure(
      'Price',
      ' dollars',
      'The NAME engine sells for VALUE; The price of the NAME engine is VALUE',
      'How much is the NAME engine?',
      'The NAME engine costs more/less than the OTHER engine; The NAME engine is more/less expensive than the OTHER engine',
    ),
  ],
];
export const NAMES =
  `Tarvia Brenno Kaldor Missel Ostrey Pavane Quorra Rindle Selmont Tovik Ulmara Wexby Yarrin
  Zelda Norway Kenya Brazil Vietnam Poland Ghana Canada Nepal`.split(/\s+/);

export interface Scene {
  group: string;
  docs: Source[];
  claims: [claim: string, isTrue: boolean][];
  answers: [question: string, answer: string, answersIt: boolean][];
}

/** Three things with two figures each, as a table or as a passage each. */
export function everydayScene(number: number): Scene {
  const random = seeded('everyday', number);
  const pick = <T>(options: readonly T[]): T => shuffled(options, random)[0]!;
  const [measures, names] = [pick(KINDS), shuffled(NAMES, random).slice(0, 3)];
  const values = measures.map(() => names.map(() => Math.round(10 ** (2 + 2.5 * random()))));
  const asked = pick([0, 1]);
  const fill = (
    wording: string,
    which: number,
    thing: number,
    value = values[which]![thing]!,
  ): string => {
    const [a, b] = values[which]! as [number, number];
    const write = (figure: number): string => figure.toLocaleString('en') + measures[which]!.unit;
    const slots: Record<string, string> = {
      NAME: names[thing]!,
      OTHER: names[1]!,
      VALUE: write(value),
      GAP: write(Math.abs(a - b)),
    };
    return wording.replace(/[A-Z]{3,}/g, (slot) => slots[slot]!).replace(/\w$/, '$&.');
  };
  const says = (which: number, thing: number, value?: number): string =>
    fill(pick(measures[which]!.says), which, thing, value);

  // Without its figure, the claim's measure must not be confirmed by the other one.
  const given = number % 6 === 5 ? [1 - asked] : [0, 1];
  const table = [
    [
      'Name',
      ...given.map((which) => `${measures[which]!.header} (${measures[which]!.unit.trim()})`),
    ],
    ...shuffled(
      names.map((name, thing) => [
        name,
        ...given.map((which) => values[which]![thing]!.toLocaleString('en')),
      ]),
      random,
    ),
  ];
  const passages = names.slice(0, 2).map((title, thing) => ({
    title,
    text: given.map((which) => fill(measures[which]!.says[0]!, which, thing)).join(' '),
  }));
  const more = values[asked]![0]! > values[asked]![1]!;
  const comparison = pick(measures[asked]!.compares);
  const compared = (up: boolean): string =>
    fill(comparison.replace(/(\w+)\/(\w+)/, up ? '$1' : '$2'), asked, 0);
  const question = fill(pick(measures[asked]!.asks), asked, 0);
  return {
    group: `everyday ${number}`,
    docs: random() < 0.4 ? [{ title: '', text: inMarkdown(table) }] : passages,
    claims: [
      [compared(more), given.length > 1],
      [compared(!more), false],
      [says(asked, 0), given.length > 1],
      [says(asked, 0, pick([values[asked]![1]!, values[1 - asked]![0]!])), false],
    ],
    answers: [
      [question, says(asked, 0), true],
      [question, pick([says(1 - asked, 0), says(asked, 1)]), false],
    ],
  };
}
