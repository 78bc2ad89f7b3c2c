// What comes out of a check: the person's own Markdown, HTML and CSV.

import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { checkClaims } from '../../../src/core/report/check.ts';
import { acceptAll, canAccept, sentencesIn } from '../../../src/core/report/model.ts';
import { prepare } from '../../../src/core/report/prepare.ts';
import { csvOf } from '../../../src/core/report/write/csv.ts';
import { htmlOf } from '../../../src/core/report/write/html.ts';
import { writeMarkdown } from '../../../src/core/report/write/markdown.ts';
import { column, pdf } from '../../support/documents.ts';
import { withHeads } from '../../support/models.ts';
import { check, FERRY, sourcesOf } from '../../support/reports.ts';

const BIKES = 'Bicycles travel free on Sundays';
const LIST = '\n\nSources:\n1. ferry.md\n2. bikes.txt\n3. lost.pdf\n';

test.each([
  [`- **${BIKES}** [1].\r\n${LIST}`, `- **${BIKES}** [2].\r\n${LIST}`],
  [`${BIKES} [1][2].${LIST}`, `${BIKES} [2].${LIST}`],
  [`${BIKES} [3].${LIST}`, `${BIKES} [3][2].${LIST}`],
  [
    `${BIKES}.[^a]\n\n[^a]: ferry.md\n[^b]: bikes.txt`,
    `${BIKES}.[^b]\n\n[^a]: ferry.md\n[^b]: bikes.txt`,
  ],
  [`${BIKES} (ferry.md).`, `${BIKES} [bikes.txt].`],
  [`*${BIKES}*.`, `*${BIKES}* [bikes.txt].`],
  [`According to [1], ${BIKES}.${LIST}`, `According to [2], ${BIKES}.${LIST}`],
  [
    `| Who | Free on |\n|-|-|\n| Bicycles | Sundays [1] |${LIST}`,
    `| Who | Free on |\n|-|-|\n| Bicycles | Sundays [2] |${LIST}`,
  ],
  ['Pigs fly [1].', 'Pigs fly [1].'],
])('a citation is mended in the report’s own style: %j', async (markdown, expected) => {
  expect(writeMarkdown(acceptAll(await check(markdown, FERRY)))).toBe(expected);
});

test('Copy changes only the citations that were accepted, and they then hold', async () => {
  const sentence = fc
    .tuple(
      fc.constantFrom(
        BIKES,
        `**${BIKES}**`,
        'The ferry leaves _Norwick_ at nine',
        'The `ferry` leaves Norwick&nbsp;at nine',
        'Pigs \\*fly\\* 😀',
      ),
      fc.constantFrom(
        '.',
        ' [1].',
        ' [2].',
        '.[1][2]',
        ' [1, 2].',
        ' [3].',
        ' [2, p. 4].',
        ' [[1]](ferry.md).',
        '.<sup>2</sup>',
        ' (bikes.txt).',
      ),
    )
    .map((parts) => parts.join(''));
  const block = fc.oneof(
    fc
      .tuple(
        fc.constantFrom('', '- ', '1. ', '> ', '*   '),
        fc.array(sentence, { minLength: 1, maxLength: 3 }),
      )
      .map(([start, all]) => start + all.join('  ')),
    sentence.map((text) => `| Note |\n|:--|\n|  ${text} |`),
    fc.constantFrom('## Notes', '```\nx[1]  = 2\n```', '***', '<!-- [1] -->', '![map](a.png)'),
  );
  const withoutCitations = (text: string) =>
    text.replace(/ ?(?:\[\[1\]\]\(ferry\.md\)|\[[\d, p.]+\]|<sup>2<\/sup>|\(bikes\.txt\))/g, '');
  const [sources, { verifier }] = [await sourcesOf(FERRY), withHeads()];
  const run = (markdown) => checkClaims(prepare({ markdown }, sources), verifier);
  await fc.assert(
    fc.asyncProperty(
      fc.array(block, { minLength: 1, maxLength: 5 }),
      fc.constantFrom('\n', '\r\n'),
      fc.infiniteStream(fc.boolean()),
      async (blocks, end, choices) => {
        const markdown = (blocks.join('\n\n') + LIST).replaceAll('\n', end);
        const report = await run(markdown);
        expect(writeMarkdown(report)).toBe(markdown);

        const claims = report.claims.map((claim) => ({
          ...claim,
          accepted: canAccept(claim) && choices.next().value,
        }));
        const copied = writeMarkdown({ markdown, claims });
        expect(withoutCitations(copied)).toBe(withoutCitations(markdown));
        const again = await run(copied);
        for (const [i, { start, end: stop, accepted }] of claims.entries()) {
          const now = again.claims[i];
          if (accepted) expect(sentencesIn(again)[i].verdict).toBe('supported');
          else expect(copied.slice(now.start, now.end)).toBe(markdown.slice(start, stop));
        }
      },
    ),
    { numRuns: 80 },
  );
});

const HOSTILE =
  '# <script>go()</script>Rent\n\nThe rent is 950 pounds [1]. =SUM(A1) <img src=x onerror=go()> is [due](javascript:go()) &lt;b&gt; [2].\n\nSources:\n1. lease.pdf\n2. https://lost.example';
const LEASE = {
  'lease.pdf': pdf([column(['Nothing here.']), column(['The rent is 950 pounds.'], 72, 300)]),
};

test('the HTML report has each verdict, quote, source and page, and neither runs nor loads anything', async () => {
  const html = htmlOf(await check(HOSTILE, LEASE));
  expect(html).toMatch(
    /1 of 2 claims supported.*Not supplied.*lost\.example.*✓ Supported.*“The rent is 950 pounds\.”.*\[1\] lease\.pdf, page 2.*Source missing/s,
  );
  expect(html).not.toMatch(/<script|<img|<b>|src=|href="(?!#)/);
});

test('the CSV has a row for each claim, and no formula', async () => {
  const { data } = Papa.parse(csvOf(await check(HOSTILE, LEASE)), {
    header: true,
    skipEmptyLines: true,
  });
  expect(data).toMatchObject([
    {
      line: '3',
      column: '1',
      verdict: 'supported',
      source: 'lease.pdf',
      page: '2',
      evidence: 'The rent is 950 pounds.',
    },
    { claim: expect.stringMatching(/^'=SUM/), verdict: 'unconfirmed', missing: '[2]' },
  ]);
});
