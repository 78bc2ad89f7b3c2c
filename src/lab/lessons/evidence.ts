// What a lesson shows of an experiment: tables, sentences to judge, and examples.

import type { Run } from '../../answer/run.ts';
import { seeded, shuffled } from '../../core/random.ts';
import { writeSentence } from '../../core/text/answer.ts';
import type { Source } from '../../core/verify/evidence.ts';
import { fails, verdictWords, type CheckedSentence } from '../../core/verify/verdicts.ts';
import type { Outcome } from '../entries.ts';
import { conditionTerm } from '../glossary.ts';
import { changeOf } from '../report/compare.ts';
import { groupsOf, paired } from '../report/groups.ts';
import { explained, partsOf, type Table } from '../report/layout.ts';
import { reportOn } from '../report/report.ts';
import type { Findings, Result } from '../results.ts';
import { LESSONS, type LessonName } from './lessons.ts';
import { CLAIMS } from './sheet.ts';

export interface Claim {
  /** The same whenever the lesson is opened. */
  key: string;
  question: string;
  sentence: CheckedSentence;
  /** Those that it cites, in that order. */
  sources: Source[];
}

export interface Example {
  change: 'helped' | 'harmed';
  run: Run;
}

export interface Evidence {
  about: string;
  caveats: string[];
  tables: Table[];
  claims: Claim[];
  examples: Example[];
}

/** A lesson has only so long. */
const MAX_RUNS = 100;
const TABLES: Record<LessonName, RegExp> = {
  citations: /^Citations and answers/,
  critique: /^(?:Scores|Differences)/,
  timing: /^(?:Scores|When)/,
};

export function suits(name: LessonName, { results }: Findings): boolean {
  return LESSONS[name].strategies.every((strategy) =>
    results.some((r) => r.strategy === strategy && r.answer),
  );
}

/** Up to half of them failed the verifier, so that there is something to find. */
function claimsOf(runs: readonly (Run & Pick<Result, 'item_id'>)[]): Claim[] {
  const all = runs.flatMap(({ item_id, question, sentences, passages }) =>
    sentences.flatMap((sentence, i): Claim[] => {
      const sources = sentence.citations.map((n) => passages[n - 1]!);
      return sources.length > 0 && sentence.verdict !== 'no-claim'
        ? [{ key: `${item_id} ${i}`, question, sentence, sources }]
        : [];
    }),
  );
  const random = seeded('lesson');
  const mixed = shuffled(all, random);
  const failed = mixed.filter(({ sentence }) => fails(sentence)).slice(0, CLAIMS / 2);
  return shuffled(
    [...failed, ...mixed.filter(({ sentence }) => !fails(sentence))].slice(0, CLAIMS),
    random,
  );
}

export async function evidenceFor(
  name: LessonName,
  { experiment, results }: Findings,
  open: (result: Result) => Promise<Outcome>,
): Promise<Evidence> {
  const { strategies } = LESSONS[name];
  const groups = groupsOf([
    {
      experiment: { ...experiment, strategies },
      results: results.filter((r) => strategies.includes(r.strategy)),
    },
  ]);
  const { about, caveats, tables } = partsOf(reportOn(groups))[0]!;
  const of = (strategy: string): Result[] =>
    (groups[0]!.conditions.get(strategy) ?? []).filter(({ answer }) => answer);
  const runOf = (result: Result): Promise<Run & Pick<Result, 'item_id'>> =>
    open(result) as ReturnType<typeof runOf>;

  const examples: Example[] = [];
  for (const change of ['harmed', 'helped'] as const) {
    const [found] =
      paired(of('self-refine'), of('baseline')).find((pair) => changeOf(...pair) === change) ?? [];
    if (found) examples.push({ change, run: await runOf(found) });
  }
  return {
    about,
    caveats,
    tables: explained(
      tables
        .filter(({ title }) => TABLES[name].test(title))
        .map((table) => ({ ...table, detail: false })),
      strategies.map((strategy) => conditionTerm(strategy, 'cited')),
    ),
    claims:
      name === 'citations'
        ? claimsOf(await Promise.all(of('baseline').slice(0, MAX_RUNS).map(runOf)))
        : [],
    examples,
  };
}

/** `judged` has, by key, whether the student found the claim supported. */
export function agreementTable(claims: readonly Claim[], judged: Record<string, boolean>): Table {
  const agreed = claims.filter(({ key, sentence }) => judged[key] === !fails(sentence)).length;
  return {
    title: 'You and the verifier',
    note: `You agreed on ${agreed} of ${claims.length}. Either of you may be wrong. The sentences were picked to include failures, so they are no fair sample.`,
    head: ['Number', 'You', 'Verifier', 'Sentence'],
    rows: claims.map(({ key, sentence }, i) => [
      String(i + 1),
      judged[key] ? 'Supported' : 'Not supported',
      verdictWords(sentence),
      writeSentence(sentence),
    ]),
    words: [0, 1, 2, 3],
  };
}
