// Measures verdicts on reports whose claims depend on their headings, lead-ins and columns.

import { fails } from '../../src/core/verify/verdicts.ts';
import { checkReport, type Claim, type Verifier } from '../../src/index.ts';
import { readDocument } from '../../src/node.ts';
import { chooseVerifier, MODEL_FLAGS, VERIFIER_FLAG } from '../../src/terminal/choices.ts';
import { note } from '../../src/terminal/output.ts';
import {
  chosenSets,
  chosenSplit,
  DATA_FLAG,
  each,
  printTable,
  runBench,
  share,
  SPLIT_FLAG,
} from '../shared/bench.ts';
import { stored } from '../shared/judgements.ts';
import { countries, figures, filings, FLAG, written, type Case } from './sets.ts';

const SETS = { written, filings, countries, figures };

async function check(
  { flagged, sources }: Case,
  verifier: Verifier,
): Promise<(Claim & { isFalse: boolean })[]> {
  const parts = flagged.split(` ${FLAG}`);
  const flags = parts.slice(1).map((_, i) => parts.slice(0, i + 1).join('').length);
  const documents = await Promise.all(
    Object.entries(sources).map(([name, text]) => readDocument(Buffer.from(text), name)),
  );
  const { claims } = await checkReport(parts.join(''), documents, verifier);
  const wrong = flags.map((at) => claims.findLast(({ start }) => start < at));
  return claims.map((claim) => ({ ...claim, isFalse: wrong.includes(claim) }));
}

await runBench({
  summary: 'Measure verdicts on reports with headings, lists and tables',
  usage: '[SET…] [options]',
  notes: `Sets: ${Object.keys(SETS).join(', ')}. Judgements are stored, so the same command resumes.`,
  flags: {
    split: SPLIT_FLAG,
    mistakes: { help: 'List the claims that get the wrong verdict' },
    data: DATA_FLAG,
    ...MODEL_FLAGS,
    verifier: VERIFIER_FLAG,
  },

  async run(args) {
    const verifier = await stored(await chooseVerifier(args)());
    const table = [
      ['Set', 'True claims supported', 'False claims green', 'False claims passed over'],
    ];
    for (const name of chosenSets(args, SETS) as (keyof typeof SETS)[]) {
      const cases = await SETS[name](args, chosenSplit(args));
      const claims = (await each(name, cases, (one) => check(one, verifier))).flat();
      const verdictsOf = (label: boolean): string[] =>
        claims
          .filter(({ isFalse }) => isFalse === label)
          .map(({ finding }) => finding!.sentence.verdict);
      const [right, wrong] = [
        verdictsOf(false).filter((one) => one !== 'no-claim'),
        verdictsOf(true),
      ];
      const shareOf = (verdicts: string[], wanted: string): string =>
        share(verdicts.map((one) => one === wanted));
      table.push([
        name,
        shareOf(right, 'supported'),
        shareOf(wrong, 'supported'),
        shareOf(wrong, 'no-claim'),
      ]);
      for (const { isFalse, finding } of args.has('mistakes') ? claims : []) {
        const { verdict, support, mismatch = '', read_as, text } = finding!.sentence;
        if (fails({ verdict }) !== isFalse)
          note(`${verdict} ${support.toFixed(2)} ${mismatch}: ${read_as ?? text}`);
      }
    }
    printTable(table);
  },
});
