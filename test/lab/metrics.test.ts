import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hits, normalise, stripCitations } from '../../src/lab/metrics/answers.ts';
import { scoreAsAlce, scoreCitations } from '../../src/lab/metrics/citations.ts';
import { scoreLabels } from '../../src/lab/metrics/labels.ts';
import { punktSentences } from '../../src/lab/metrics/punkt.ts';
import { scoreAnswer } from '../../src/lab/metrics/scores.ts';
import { fixture, jsonLines } from '../support/files.ts';

const COLOURS = /amber|cobalt|crimson|indigo|ivory|jade|ochre|violet/g;
function colourJudge(seen = []) {
  const judge = async (pairs) =>
    pairs.map(({ evidence, claim }) => {
      seen.push({ evidence, claim });
      const all = (claim.match(COLOURS) ?? []).every((colour) => evidence.includes(colour));
      return { support: Number(all), contradiction: 0 };
    });
  return { id: 'colours', threshold: 0.5, judge };
}
const DOCS = ['jade', 'amber', 'ivory', 'ochre'].map((colour) => ({
  id: colour,
  title: 'Flag',
  text: `It shows ${colour}.`,
}));

describe('ALCE’s rules', () => {
  test('give every case the scores that its own scorer gave', async () => {
    const cases = jsonLines(fixture('alce-scoring.jsonl'));
    expect(cases).toHaveLength(120);
    for (const { id, output, docs, citation_recall, citation_precision } of cases) {
      const scores = await scoreAsAlce(output, docs, colourJudge());
      expect([id, 100 * scores.citation_recall, 100 * scores.citation_precision]).toEqual([
        id,
        expect.closeTo(citation_recall, 3),
        expect.closeTo(citation_precision, 3),
      ]);
    }
  });

  test('show the judge titles, `sent` in place of text, and the bare sentence', async () => {
    const seen = [];
    await scoreAsAlce(
      'It has jade [٢][1].<|im_end|>',
      [DOCS[0], { ...DOCS[1], sent: 'Short.' }],
      colourJudge(seen),
    );
    expect(seen[0]).toEqual({
      evidence: 'Title: Flag\nShort.\nTitle: Flag\nIt shows jade.',
      claim: 'It has jade.',
    });
  });

  test('leave an empty output out of the citation scores, and not out of STR-EM', async () => {
    const answer = { output: ' \n', passages: DOCS, gold: { answers: [['jade']] } };
    expect(await scoreAnswer(answer, { judge: colourJudge(), alce: true })).toEqual({
      words: 0,
      str_em: 0,
      str_hit: 0,
    });
  });

  test('strip and normalise as Python does', () => {
    expect(stripCitations('A [1, 2] b[3] | c.')).toBe('A, 2 b c.');
    expect(normalise('The “Café”, a—b, aé; U.S.A.')).toBe('“café” —b aé usa');
    expect(hits('Parisian', [['Rome', 'paris'], ['The'], ['Oslo']])).toEqual([true, true, false]);
  });

  // Each is what NLTK gives.
  test.each([
    [['A is red.', '[1] B is blue.', '[2]']],
    [['Dr. Lee met J. Smith in the U.S.', 'He left [1].']],
    [['It is No.', '5 on the list, e.g.', 'in 1990. then it fell.']],
    [['He said "stop."', 'She left!?', 'Yes... maybe.']],
  ])('split %j', (sentences) => expect(punktSentences(sentences.join(' '))).toEqual(sentences));

  test('splitting loses nothing', () => {
    const text = fc
      .array(fc.constantFrom('.', '!', '"', ')', ' ', 'Dr', 'A', '5', '[1]', 'the'))
      .map((all) => all.join(''));
    fc.assert(
      fc.property(
        text,
        (t) => punktSentences(t).join('').replaceAll(' ', '') === t.replaceAll(' ', ''),
      ),
    );
  });
});

describe('our own rules', () => {
  test.each([
    ['It has jade. [1] It has amber. [2]', 1, 1],
    ['Here is what I found:\n- It has jade and amber [1, 2]\n- It has ivory [1]', 1 / 2, 2 / 3],
    ['It has jade, amber, ivory and ochre [1-4].', 1, 1],
    ['It has jade [1][2]. It has ivory.', 1 / 2, 1 / 2],
    ['The passages do not answer this question.', 0, 0],
  ])('%j', async (output, citation_recall, citation_precision) => {
    expect(await scoreCitations(output, DOCS, colourJudge())).toEqual({
      citation_recall,
      citation_precision,
    });
  });

  test('a citation’s number is not taken for an answer, and declining rightly is not marked down', async () => {
    const score = (gold) =>
      scoreAnswer(
        { output: 'It has jade [1, 2].', passages: DOCS, gold },
        { judge: null, alce: false },
      );
    expect(await score({ answers: [['2'], ['jade']] })).toEqual({
      words: 3,
      str_em: 0.5,
      str_hit: 0,
    });
    expect(await score({ unanswerable: true, relevant: [] })).toEqual({ words: 3 });
  });

  test('RFCP comes with its chance level, and attribution compares with the reference answer', () => {
    const shown = ['a', 'b', 'c', 'd'];
    const gold = { relevant: ['a', 'b', 'c'], answering: ['a'], cited: ['a', 'b', 'c'] };
    expect(scoreLabels(['a', 'd'], shown, gold)).toEqual({
      rfcp: 1 / 2,
      rfcp_chance: 3 / 4,
      rfcp_strict: 1 / 2,
      rfcp_strict_chance: 1 / 4,
      attribution_precision: 1 / 2,
      attribution_recall: 1 / 3,
    });
    expect(scoreLabels([], shown, gold)).toEqual({
      attribution_precision: 0,
      attribution_recall: 0,
    });
    expect(scoreLabels(['a'], shown, { distractors: ['d'] })).toEqual({
      rfcp: 1,
      rfcp_chance: 3 / 4,
    });
    expect(scoreLabels(['a'], shown, {})).toEqual({});
  });
});
