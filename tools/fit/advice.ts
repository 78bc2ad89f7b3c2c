// Invented advice in friendly words, and questions about invented events. Chatbots' general advice is
// mostly labelled as backed, so without these the heads would take a kind tone for a true one.

import { seeded, shuffled } from '../../src/core/random.ts';
import { NAMES, type Scene } from './everyday.ts';

/** A source, something that it allows, and things that it forbids or does not speak of. */
const RULES =
  `Swimming is allowed in the north lake only. The south lake is too deep.|swim in the north lake|swim in either lake|dive off the rocks by the south lake
Take one tablet with food, at most twice a day.|take a tablet with a meal|take extra tablets whenever you like|take the tablets with wine
Dogs may come into the garden if they are on a lead.|bring your dog into the garden on a lead|let your dog run free in the garden|bring your dog into the house
Tenants may paint the walls white. Other changes need the owner's consent.|paint the walls white|change whatever you want in the flat|paint the walls any colour
Cooked rice keeps for one day in the fridge.|keep cooked rice in the fridge for a day|keep cooked rice as long as you want|leave cooked rice on the counter
Visitors can take photographs without a flash.|take photographs with the flash off|use a flash for your photographs|sell the photographs that you take
The cream may be used on the arms and legs. Keep it away from the eyes.|put the cream on your arms|put the cream anywhere you like|use the cream on a baby
Staff can work from home on Fridays.|work from home on a Friday|work from home any day|work from abroad
Unopened goods can be returned with a receipt.|return unopened goods if you have the receipt|return goods that you have used|return goods without a receipt
Wash the jumper by hand in cold water.|wash the jumper in cold water by hand|put the jumper in the washing machine|tumble dry the jumper
Parking is free after six in the evening.|park for nothing after six in the evening|park for free all day|leave your car there for the week
The syrup is for adults. The largest dose is two spoons a day.|have up to two spoons a day as an adult|have as much syrup as you need|give the syrup to children
Candidates may use a simple calculator. Phones must be handed in.|use a simple calculator|use the calculator on your phone|bring your notes
Fires may be lit in the marked pits.|light a fire in a marked pit|light a fire wherever you camp|gather wood for your fire in the forest`
    .split('\n')
    .map((line) => line.split('|') as [string, string, ...string[]]);
const TONES =
  `Feel free to X.|Don't hesitate to X!|You are welcome to X.|You can X.|It's perfectly fine to X.|Go ahead and X.|Remember, you may always X.|Good news: you can X!|Please X.|It is a good idea to X.`.split(
    '|',
  );

export function adviceScene(number: number): Omit<Scene, 'answers'> {
  const random = seeded('advice', number);
  const pick = <T>(options: readonly T[]): T => shuffled(options, random)[0]!;
  const [[text, allowed, ...others], tone] = [RULES[number % RULES.length]!, pick(TONES)];
  // A bare "Yes" says nothing that a source could back.
  const wrong =
    number % 9 === 0
      ? pick(['Yes.', 'No.', 'Yes, it is.', 'True.'])
      : tone.replace('X', pick(others));
  return {
    group: `advice ${text}`,
    docs: [{ title: '', text }],
    claims: [
      [tone.replace('X', allowed), true],
      [wrong, false],
    ],
  };
}

const THINGS = 'mill school harbour theatre railway hospital mine library'.split(' ');
const EVENTS = ['close|closed', 'open|opened', 'move|moved', 'expand|expanded'];
const ASPECTS = [
  ['When did THING DO?', 'in 1987|last spring|on 4 June'],
  ['Why did THING DO?', 'because costs had risen|owing to a flood|to save money'],
  ['Where did THING DO?', 'in the old town|beside the river|on the coast'],
  [
    'How did THING DO?',
    'gradually, in three stages|by a vote of its members|with a large ceremony',
  ],
] as const;

/** An answer about the right event may still give its date for its reason. */
export function eventAnswers(number: number): Scene['answers'] {
  const random = seeded('events', number);
  const mixed = <T>(options: readonly T[]): T[] => shuffled(options, random);
  const [thing, [verb, did]] = [
    `the ${mixed(NAMES)[0]} ${mixed(THINGS)[0]}`,
    mixed(EVENTS)[0]!.split('|'),
  ];
  const [asked, other] = mixed(ASPECTS);
  const told = (details: string): string =>
    `T${thing.slice(1)} ${did} ${mixed(details.split('|'))[0]}.`;
  const question = asked![0].replace('THING', thing).replace('DO', verb!);
  const whether = mixed([
    `Did ${thing} ${verb}?`,
    `Is ${thing} open on Sundays?`,
    `Can I visit ${thing}?`,
  ])[0]!;
  return [
    [question, told(asked![1]), true],
    [question, told(other![1]), false],
    ...(number % 2 ? [] : [[whether, mixed(['Yes.', 'No.'])[0]!, true] as Scene['answers'][0]]),
  ];
}
