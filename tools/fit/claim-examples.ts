// What the head that tells claims from other sentences is fitted on.

import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { seeded, shuffled } from '../../src/core/random.ts';
import { readAnswer } from '../../src/core/text/answer.ts';
import { sentences } from '../../src/core/text/sentences.ts';
import { makesClaim } from '../../src/core/verify/claims.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { ragTruth } from '../labelled/ragtruth.ts';
import { squad, statementOf } from '../labelled/squad.ts';
import { tableClaims } from '../labelled/table-claims.ts';

export interface ClaimExample {
  set: string;
  group: string;
  sentence: string;
  isClaim: boolean;
}

const SILENT_SOURCES =
  /\b(?:passages?|information|context|article)\b.*\b(?:not|n't)\b.* (?:provide|mention|contain|include|specify|give|address|explain|offer)|\bunable to (?:answer|provide)|\bno (?:\w+ )?(?:information|mention)\b|\bnot (?:\w+ )?(?:mentioned|provided|specified) in/i;
const INTRODUCES =
  /\b(?:here(?:'s| is| are)|follow(?:ing|s)?|steps?|answer|summary|passages?|ways|tips)\b.*:$|^step \d+[.:]?$/i;

/** A rough label for RAGTruth's sentences, which is good enough to fit on. */
export function isChatter(sentence: string): boolean {
  const silent = SILENT_SOURCES.test(sentence) && !/, (?:but|however|although)\b/.test(sentence);
  return silent || INTRODUCES.test(sentence) || !makesClaim(sentence);
}

/** Each line is a sentence with choices in braces, under a heading that gives its label. */
async function written(): Promise<ClaimExample[]> {
  const text = await readFile(path.join(import.meta.dirname, 'sentences.txt'), 'utf8');
  const [, lists = '', chatter = '', claims = ''] = text.split(/^# .*\n/m);
  const shared = new Map(lists.split('\n').map((line) => line.split(' = ') as [string, string]));
  const random = seeded('sentences');
  const vary = (line: string): string =>
    line.replace(
      /\{([^{}]*)\}/g,
      (_, choices: string) => shuffled((shared.get(choices) ?? choices).split('|'), random)[0]!,
    );
  return [chatter, claims].flatMap((part) =>
    part
      .split('\n')
      .filter(Boolean)
      .flatMap((line) =>
        [
          ...new Set(
            Array.from({ length: 16 }, () =>
              vary(line).replace(/^./, (first) => first.toUpperCase()),
            ),
          ),
        ].map((sentence) => ({ set: 'written', group: line, sentence, isClaim: part === claims })),
      ),
  );
}

export async function claimExamples(args: Arguments): Promise<ClaimExample[]> {
  const random = seeded('claims');
  const answers = (await ragTruth(args, 'qa', 'summary')).filter(({ split }) => split === 'tune');
  const real = answers.flatMap(({ group, output, faults }) =>
    readAnswer(output, 0).flatMap(({ text: sentence }, i) => {
      const isClaim = !isChatter(sentence);
      const unsure = isClaim
        ? /:$|\b(?:passages?|I|hope|question)\b/.test(sentence)
        : faults[i]!.length > 0 || sentence.endsWith('?');
      const sampled = !isClaim || faults[i]!.length > 0 || sentence.length < 60 || random() < 0.25;
      return unsure || !sampled ? [] : { set: 'ragtruth', group, sentence, isClaim };
    }),
  );
  const asked = (await squad(args, 'questions'))
    .filter(({ split }) => split === 'tune')
    .slice(0, 700);
  const plain = asked.map(({ question, answers: [answer], passage }, i) => ({
    group: passage.title,
    sentence:
      statementOf(question, answer!) ??
      (i % 3
        ? `${answer![0]!.toUpperCase()}${answer!.slice(1)}${i % 2 ? '.' : ''}`
        : sentences(passage.text)[0]!),
  }));
  const figures = (await tableClaims(args, 1))
    .filter(({ split }) => split === 'tune')
    .map(({ group, output }) => ({ group, sentence: readAnswer(output, 0)[0]!.text }));
  const all = [
    ...(await written()),
    ...real,
    ...[...plain, ...figures].map((one) => ({ ...one, set: 'plain', isClaim: true })),
  ];
  return [...new Map(all.map((one) => [one.sentence, one])).values()];
}
