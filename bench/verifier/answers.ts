// Measures verdicts on whole answers, as `check --repair` gives them, beside an earlier release.

import { seeded, shuffled } from '../../src/core/random.ts';
import { fails, type CheckedSentence } from '../../src/core/verify/verdicts.ts';
import { repair } from '../../src/index.ts';
import { mean } from '../../src/lab/statistics.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { chooseVerifier, MODEL_FLAGS, VERIFIER_FLAG } from '../../src/terminal/choices.ts';
import { note } from '../../src/terminal/output.ts';
import { faultsOf, ragTruth, type Marked } from '../../tools/labelled/ragtruth.ts';
import { tableAnswers, tableClaims } from '../../tools/labelled/table-claims.ts';
import {
  chosenSplit,
  chosenSets,
  DATA_FLAG,
  each,
  printTable,
  runBench,
  SPLIT_FLAG,
} from '../shared/bench.ts';
import { BEFORE_FLAG, earlierRelease, type Release } from '../shared/earlier.ts';
import { stored } from '../shared/judgements.ts';
import { kept } from '../shared/stored.ts';

const SETS: Record<string, (args: Arguments) => Promise<Marked[]>> = {
  ragtruth: (args) => ragTruth(args, 'qa', 'summary'),
  data2txt: async (args) => shuffled(await ragTruth(args, 'data2txt'), seeded(1)).slice(0, 60),
  tables: (args) => tableClaims(args, 7),
  'table-answers': tableAnswers,
  'prose-figures': (args) => tableClaims(args, 4, 'prose'),
};

async function check(
  { repair: mend, verifier }: Release,
  { output, docs, question }: Marked,
): Promise<CheckedSentence[]> {
  return (await mend(output, docs, verifier, { question })).sentences;
}

/** With the faults of each sentence that this check found, which are not always those that `readAnswer` finds. */
function aligned(items: readonly Marked[], checked: readonly CheckedSentence[][]): Marked[] {
  return items.map((item, i) => {
    const { output, spans, faults } = item;
    return {
      ...item,
      faults: spans
        ? faultsOf({ output, spans }, checked[i]!)
        : checked[i]!.map((_, n) => faults[n] ?? faults[0]!),
    };
  });
}

function percent(flags: readonly boolean[]): number {
  return 100 * mean(flags.map(Number));
}

/** Of the words that are marked in rightly flagged sentences, the share that people marked too. */
function marksRight(items: readonly Marked[], checked: readonly CheckedSentence[][]): string {
  const hits = items.flatMap(({ faults }, i) =>
    checked[i]!.flatMap(({ text, unbacked = [] }, n) =>
      [...text.matchAll(/[\p{L}\p{N}]+/gu)]
        .filter(
          ({ index }) =>
            faults[n]!.length > 0 &&
            unbacked.some(({ start, end }) => start <= index && index < end),
        )
        .map(({ index }) => faults[n]!.some(({ start, end }) => start <= index && index < end)),
    ),
  );
  return hits.length > 0 ? percent(hits).toFixed(0) : '';
}

function measures(
  items: readonly Marked[],
  checked: readonly CheckedSentence[][],
): (string | number)[] {
  const all = items.flatMap(({ faults }, i) =>
    checked[i]!.map((sentence, n) => ({ sentence, isFalse: faults[n]!.length > 0 })),
  );
  const [right, wrong] = [false, true].map((label) =>
    all.filter(({ isFalse }) => isFalse === label).map(({ sentence }) => sentence),
  );
  const [alarms, caught] = [percent(right!.map(fails)), percent(wrong!.map(fails))];
  const green = percent(wrong!.map(({ verdict }) => verdict === 'supported'));
  const figures = [(100 - alarms + caught) / 2, alarms, green].map((one) => one.toFixed(1));
  return [`${all.length} (${wrong!.length})`, ...figures, marksRight(items, checked)];
}

/** The releases take turns at each answer, so that a busy moment costs them alike. Nothing is stored. */
async function speeds(items: readonly Marked[], releases: [string, Release][]): Promise<void> {
  const totals = releases.map(() => ({ ms: 0, sentences: 0 }));
  await each('Answers', items, async (item) => {
    for (const [i, [, release]] of releases.entries()) {
      const start = performance.now();
      const { length } = await check(release, item);
      totals[i]!.ms += performance.now() - start;
      totals[i]!.sentences += length;
    }
  });
  const rows = totals.map(({ ms, sentences }, i) => [
    releases[i]![0],
    sentences,
    ((1000 * sentences) / ms).toFixed(2),
  ]);
  printTable([['Release', 'Sentences', 'A second'], ...rows]);
}

await runBench({
  summary: 'Measure verdicts on chatbots’ answers and on claims about figures',
  usage: '[SET…] [options]',
  notes: `Sets: ${Object.keys(SETS).join(', ')}. Judgements are stored, so the same command resumes.`,
  flags: {
    split: SPLIT_FLAG,
    before: BEFORE_FLAG,
    speed: { value: 'N', help: 'Time this many of RAGTruth’s answers instead' },
    mistakes: { help: 'List the sentences that this release gets wrong' },
    data: DATA_FLAG,
    ...MODEL_FLAGS,
    verifier: VERIFIER_FLAG,
  },
  examples: ['ragtruth tables --before ../old-citeloop', '--speed 40 --before ../old-citeloop'],

  async run(args) {
    const names = chosenSets(args, SETS);
    const load = async (name: string): Promise<Marked[]> =>
      (await SETS[name]!(args)).filter(({ split }) => split === chosenSplit(args));
    const verifier = await chooseVerifier(args)();
    const before = args.has('before')
      ? await earlierRelease(args.text('before')!, verifier.id)
      : undefined;
    const timed = args.number('speed', [1]);
    if (timed) {
      const releases: [string, Release][] = [['This', { repair, verifier }]];
      if (before) releases.push(['Earlier', before]);
      return speeds(shuffled(await load('ragtruth'), seeded(1)).slice(0, timed), releases);
    }

    const now = { repair, verifier: await stored(verifier) };
    const table: (string | number)[][] = [
      [
        'Set',
        'Sentences (false)',
        'Balanced accuracy',
        'True flagged',
        'False green',
        'Marks right',
      ],
    ];
    for (const name of names) {
      const items = await load(name);
      const checked = await each(name, items, (item) => check(now, item));
      table.push([name, ...measures(aligned(items, checked), checked)]);
      for (const [i, { kind, faults }] of args.has('mistakes')
        ? aligned(items, checked).entries()
        : [])
        for (const [n, sentence] of checked[i]!.entries())
          if (fails(sentence) !== faults[n]!.length > 0)
            note(`${kind}, ${sentence.verdict}: ${sentence.read_as ?? sentence.text}`);
      if (!before) continue;
      const earlier = await each(`${name}, earlier`, items, (item) =>
        kept('before', [verifier.id, item.output, item.docs], () => check(before, item)),
      );
      table.push([`${name}, earlier`, ...measures(aligned(items, earlier), earlier)]);
    }
    printTable(table);
  },
});
