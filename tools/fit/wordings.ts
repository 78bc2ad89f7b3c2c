// Invented claims whose truth turns on a list's items, on a name, or on a figure or a name in another spelling.

import { seeded, shuffled } from '../../src/core/random.ts';
import { NAMES, type Scene } from './everyday.ts';
import { inventedName } from './near-misses.ts';

const GOODS =
  `tin tea wool cotton coffee timber copper rice sugar fish cement steel textiles rubber salt
  cocoa tobacco paper glass fruit`.split(/\s+/);
const LISTS = [
  ['The exports of NAME are ITEMS.', 'Its industries are ITEMS.', 'NAME exports ITEMS.'],
  ['NAME produces ITEMS.', 'It imports ITEMS.', 'The main products of NAME include ITEMS.'],
  [
    'The NAME market sells ITEMS.',
    'The shop next door sells ITEMS.',
    'You can buy ITEMS at the NAME market.',
  ],
];

/** A source, a claim, and rows of ways to say one thing. Different rows are different things. */
const SPELLINGS: [string, string, string][] = [
  [
    'The NAME ferry leaves at X every day.',
    'The NAME ferry departs at X.',
    '14:00|2 pm; 16:30|4:30 p.m.; 02:00|2 am; 12:00|noon; 21:15|9.15pm',
  ],
  [
    'NAME spent X on the new road.',
    'The new road cost NAME X.',
    '$5m|five million dollars|$5,000,000|$5,000 thousand; $5bn|$5 billion; $50k|$50,000; $7.5m|$7.5 million',
  ],
  [
    'Some X voters in NAME stayed at home.',
    'About X voters in NAME did not vote.',
    '2,400,000|2.4 million; 240,000|240 thousand; twelve hundred|1,200; 25|twenty-five',
  ],
  [
    'Prices in NAME rose by X last year.',
    'Last year, prices went up X in NAME.',
    '4%|four per cent|4 percent; 40%|forty percent; 0.4%|0.4 per cent',
  ],
  [
    'The owner of NAME Mill is X.',
    'NAME Mill has an owner who is X.',
    'from France|French; from the Netherlands|Dutch; from Spain|Spanish; from Wales|Welsh; from Denmark|Danish; from Greece|Greek',
  ],
];

export function wordingScene(number: number): Omit<Scene, 'answers'> {
  const random = seeded('wordings', number);
  const mixed = <T>(options: readonly T[]): T[] => shuffled(options, random);
  const [name, group] = [mixed(NAMES)[0]!, `wordings ${number}`];
  const fill = (wording: string, words: string): string =>
    wording.replace('NAME', name).replace(/ITEMS|X/, () => words);
  if (number % 2) {
    const [source, claim, rows] = mixed(SPELLINGS)[0]!;
    const [same, other] = mixed(rows.split('; ')).map((row) => mixed(row.split('|'))) as [
      string[],
      string[],
    ];
    const docs = [{ title: '', text: fill(source, same[0]!) }];
    return {
      group,
      docs,
      claims: [
        [fill(claim, same[1]!), true],
        [fill(claim, other[0]!), false],
      ],
    };
  }
  const [[first, second, claim], goods] = [mixed(LISTS)[0]!, mixed(GOODS)];
  const listed = (items: string[]): string => new Intl.ListFormat('en').format(items);
  const [own, others] = [goods.slice(0, 6), goods.slice(6, 10)];
  const some = mixed(own).slice(0, 3 + (number % 3));
  const padded = mixed([...some.slice(1), mixed([others[0]!, others[1]!, goods[10]!])[0]!]);
  const docs = [
    { title: name, text: `${fill(first!, listed(own))} ${fill(second!, listed(others))}` },
  ];
  return {
    group,
    docs,
    claims: [
      [fill(claim!, listed(some)), true],
      [fill(claim!, listed(padded)), false],
    ],
  };
}

/** X is the name that the claim gives. */
const NAMINGS = [
  ['The capital of NAME is X.', 'X is the capital of NAME.'],
  ['The currency of NAME is the X.', 'NAME uses the X as its currency.'],
  ['The highest point of NAME is Mount X.', 'Mount X is the highest point in NAME.'],
  ['The president of NAME is Ana X.', 'NAME is led by President Ana X.'],
  ['The main port of NAME is X.', 'The chief port in NAME is X.'],
  ['The longest river of NAME is the X.', 'The X is the longest river in NAME.'],
];

export function namingScene(number: number): Omit<Scene, 'answers'> {
  const random = seeded('names', number);
  const [name, facts] = [shuffled(NAMES, random)[0]!, shuffled(NAMINGS, random).slice(0, 3)];
  const given = facts.map(() => inventedName(random));
  const fill = (wording: string, thing: string): string =>
    wording.replace('NAME', name).replace('X', thing);
  const text = shuffled(
    facts.map(([wording], i) => fill(wording!, given[i]!)),
    random,
  ).join(' ');
  const claim = facts[0]![number % 2]!;
  return {
    group: `names ${number}`,
    docs: [{ title: name, text }],
    claims: [
      [fill(claim, given[0]!), true],
      [fill(claim, inventedName(random)), false],
    ],
  };
}
