// The fitted heads, on the real default and small verifiers. bench/verifier measures how often they err.

import { beforeAll, describe, expect, test } from 'vitest';
import { NO_ANSWER } from '../../src/answer/toolkit/styles.ts';
import { answered, repair, verify } from '../../src/index.ts';
import { PROFILES, withoutHeads } from '../../src/models/catalogue.ts';
import { loadVerifier } from '../../src/node.ts';

const CLINIC = [
  'The clinic opens at 2 pm. It cost five million dollars to build, and was designed by a firm from France. ' +
    'Adults may take up to 4000 mg of paracetamol a day.',
];
const ACCOUNTS = [
  `| (in millions) | 2019 | 2018 |
|---|---|---|
| Net sales | $1,496 | $1,202 |
| Net income (loss) | (2,722) | 95 |`,
];
const MONGOLIA = [
  'The capital of Mongolia is Ulaanbaatar. Mongolia was formerly known as Outer Mongolia.',
];
const LANDS = ['Peru has an area of 1,285,216 sq km.', 'Chile has an area of 756,102 sq km.'];
const each = (say) => [say('Kenya', 0), say('Ghana', 1)];
const GROWTH = each((name, i) => `The population growth rate of ${name} is ${[2.18, 1.93][i]}%.`);
const COASTS = each((name, i) => `The length of the coastline of ${name} is ${[739, 536][i]} km.`);
const LITERACY = each((name, i) => `The literacy rate in ${name} is ${[78, 76.6][i]}%.`);

describe.each(['default', 'small'])('the %s verifier', (profile) => {
  let verifier;
  beforeAll(async () => void (verifier = await loadVerifier(PROFILES[profile].verifier)));
  const checked = async (text, sources) => (await repair(text, sources, verifier)).sentences[0];

  test.each([
    ['The clinic opens at 14:00.', CLINIC, true],
    ['The clinic opens at 16:00.', CLINIC, false],
    ['The clinic cost $5m to build.', CLINIC, true],
    ['The clinic cost $5bn to build.', CLINIC, false],
    ['The clinic was designed by a French firm.', CLINIC, true],
    ['The clinic was designed by a German firm.', CLINIC, false],
    ['The capital of Mongolia is Hovd.', MONGOLIA, false],
    ['Feel free to take 8000 mg.', CLINIC, false],
    ['Don’t hesitate to take paracetamol with alcohol!', CLINIC, false],
    ['Net sales were $1.5 billion in 2019.', ACCOUNTS, true],
    ['Net sales were $1,202 million in 2019.', ACCOUNTS, false],
    ['Net income was $2,722 million in 2019.', ACCOUNTS, false],
    ['Net sales rose by $294 million in 2019.', ACCOUNTS, true],
    ['Net sales fell by $294 million in 2019.', ACCOUNTS, false],
    ['Peru is larger than Chile.', LANDS, true],
    ['Chile is larger than Peru.', LANDS, false],
    ['Kenya is larger than Ghana.', COASTS, false],
    ['Kenya is more literate than Ghana.', LITERACY, true],
    ['Ghana is more literate than Kenya.', LITERACY, false],
  ])('checks %j', async (text, sources, isTrue) => {
    const { verdict } = await checked(text, sources);
    expect(verdict).toMatch(isTrue ? /^supported/ : /unconfirmed|contradicted|uncited/);
  });

  test.each([
    'Step 6:',
    'The passages do not mention who runs it.',
    'Hope that makes things clearer!',
    NO_ANSWER,
  ])('takes %j for no claim', async (text) => {
    expect((await checked(text, CLINIC)).verdict).toBe('no-claim');
  });

  // The small one takes growth for size in either direction, as docs/using/verdicts.md says.
  test.runIf(profile === 'default')('says when figures are of another measure', async () => {
    const [sentence] = await verify('Kenya has more people than Ghana [1][2].', GROWTH, verifier);
    expect(sentence).toMatchObject({ verdict: 'unconfirmed', mismatch: 'measure' });
  });

  test('marks the words that are not backed', async () => {
    const [{ text, unbacked }] = await verify(
      'The clinic cost five million dollars to build and has a rooftop pool [1].',
      CLINIC,
      verifier,
    );
    const marked = unbacked.map(({ start, end }) => text.slice(start, end)).join(' ');
    expect(marked).toMatch(/rooftop pool/);
    expect(marked).not.toMatch(/clinic|million/);
  });

  test('tells an answer from a true sentence that is beside the question', async () => {
    const answer = 'The clinic was designed by a firm from France [1].';
    expect(await answered('Who designed the clinic?', answer, CLINIC, verifier)).toBe(true);
    expect(await answered('How many beds does the clinic have?', answer, CLINIC, verifier)).toBe(
      false,
    );
  });

  test('works without its heads, and never confirms a sentence that is too long to read', async () => {
    const verdicts = async (text, by) =>
      (await verify(text, CLINIC, by)).map(({ verdict }) => verdict);
    expect(
      await verdicts(
        'The clinic opens at 2 pm [1]. The clinic opens at 3 pm [1].',
        withoutHeads(verifier),
      ),
    ).toEqual(['supported', expect.stringMatching(/con/)]);
    expect(await verdicts(`The clinic ${'opens and '.repeat(300)}opens [1].`, verifier)).toEqual([
      'unconfirmed',
    ]);
  });
});
