// What the heads for support are fitted on: claims, their sources, and which words are unbacked.

import { seeded, shuffled } from '../../src/core/random.ts';
import { readAnswer } from '../../src/core/text/answer.ts';
import type { Span } from '../../src/core/text/sentences.ts';
import { overlap } from '../../src/core/text/words.ts';
import { citedText, type Source } from '../../src/core/verify/evidence.ts';
import { exhibitFor } from '../../src/core/verify/exhibit.ts';
import { readings } from '../../src/core/verify/pronouns.ts';
import { likeliestPassages } from '../../src/core/verify/recite.ts';
import { preceding } from '../../src/core/verify/verdicts.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { SETS } from '../labelled/claims.ts';
import { ragTruth, type Marked } from '../labelled/ragtruth.ts';
import { partSentences, squad, statementOf } from '../labelled/squad.ts';
import { tableAnswers, tableClaims } from '../labelled/table-claims.ts';
import { adviceScene } from './advice.ts';
import { isChatter } from './claim-examples.ts';
import { everydayScene } from './everyday.ts';
import { nearMiss, withStranger } from './near-misses.ts';
import { namingScene, wordingScene } from './wordings.ts';

export interface SupportExample {
  set: string;
  group: string;
  claim: string;
  cited: Source[];
  supported: boolean;
  /** Absent if it is not known which words are wrong. */
  faults?: Span[];
}

/** Each sentence as `check --repair` first tries it. */
function fromAnswers(set: string, answers: readonly Marked[], byWord: boolean): SupportExample[] {
  return answers
    .filter(({ split }) => split === 'tune')
    .flatMap(({ group, question, output, docs, faults }) =>
      readAnswer(output, docs.length).flatMap(({ text, citations, heading }, i, all) => {
        if (heading || (isChatter(text) && faults[i]!.length === 0)) return [];
        const claim = readings(text, preceding(all, i, question))[0]!;
        const cited = (citations.length > 0 ? citations : likeliestPassages(claim, docs)).map(
          (n) => docs[n - 1]!,
        );
        const shift = claim.length - text.length;
        const moved = faults[i]!.map(({ start, end }) => ({
          start: start + shift,
          end: end + shift,
        }));
        const supported = moved.length === 0;
        return {
          set,
          group,
          claim,
          cited,
          supported,
          ...((byWord || supported) && { faults: moved }),
        };
      }),
    );
}

function excerptFor({ claim, cited }: SupportExample): string {
  return exhibitFor(
    claim,
    cited.map((_, i) => i + 1),
    cited,
  ).excerpt;
}

/** Only a claim that its evidence plainly backs is sure to be wrong once it is changed. */
function spoiled(set: string, examples: readonly SupportExample[], most: number): SupportExample[] {
  const random = seeded(set);
  const clear = shuffled(examples, random).filter(
    (one) => one.supported && overlap(one.claim, excerptFor(one)) > 0.75,
  );
  return clear.slice(0, most).flatMap((one) => {
    const elsewhere = citedText(
      one.cited.map((_, i) => i + 1),
      one.cited,
    );
    const miss = nearMiss(one.claim, excerptFor(one), elsewhere, random);
    return miss ? { ...one, ...miss, set, supported: false } : [];
  });
}

function withStrangers(examples: readonly SupportExample[]): SupportExample[] {
  const random = seeded('strangers');
  return shuffled(
    examples.filter(({ supported }) => supported),
    random,
  )
    .slice(0, 500)
    .flatMap((one) => {
      const miss = withStranger(one.claim, excerptFor(one), random);
      return miss ? { ...one, ...miss, set: 'strangers', supported: false } : [];
    });
}

/** Real sentences, each beside the closest of some sources that another answer was written from. */
function miscited(real: readonly SupportExample[]): SupportExample[] {
  const random = seeded('miscited');
  return shuffled(real, random)
    .slice(0, 350)
    .map((one) => {
      const share = ({ cited }: SupportExample): number => overlap(one.claim, cited[0]!.text);
      const others = shuffled(real, random)
        .slice(0, 40)
        .filter((other) => other.group !== one.group && share(other) < 0.6);
      const { cited } = others.reduce((a, b) => (share(b) > share(a) ? b : a));
      return { ...one, set: 'elsewhere', cited, supported: false, faults: undefined };
    });
}

/** Questions as statements: with their answer, with another's, and with the answer's sentence gone. */
async function fromSquad(args: Arguments): Promise<SupportExample[]> {
  const all = [
    ...(await squad(args, 'questions')),
    ...(await squad(args, 'questions-v2')).filter(({ answers }) => answers.length === 0),
  ].filter(({ split }) => split === 'tune');
  const random = seeded('statements');
  const made = all.flatMap((asked): SupportExample[] => {
    const { question, answers, passage } = asked;
    if (!statementOf(question, '')) return [];
    const [[holding = ''], others] = partSentences(asked);
    const example = (answer: string, supported: boolean, text = passage.text): SupportExample => {
      const claim = statementOf(question, answer)!;
      const start = claim.toLowerCase().lastIndexOf(answer.toLowerCase().replace(/\.$/, ''));
      const faults = supported
        ? []
        : answers.length > 0
          ? [{ start, end: start + answer.length }]
          : undefined;
      return {
        set: 'statements',
        group: passage.title,
        claim,
        cited: [{ title: passage.title.replaceAll('_', ' '), text }],
        supported,
        faults,
      };
    };
    const [rival] = all
      .filter((other) => other.passage.id === passage.id)
      .filter(
        (other) => other.answers.length > 0 && other.question.slice(0, 5) === question.slice(0, 5),
      )
      .filter(
        (other) => ![question, ...answers].some((text) => overlap(other.answers[0]!, text) > 0),
      )
      .sort((a, b) => overlap(question, b.question) - overlap(question, a.question));
    if (answers.length === 0)
      return rival && random() < 0.7 ? [example(rival.answers[0]!, false)] : [];
    if (overlap(question, `${passage.title} ${holding}`) < 0.4) return [];
    const wrong =
      rival && random() < 0.6
        ? example(rival.answers[0]!, false)
        : others.length > 0 && random() < 0.5 && example(answers[0]!, false, others.join(' '));
    return [example(answers[0]!, true), ...(wrong ? [wrong] : [])];
  });
  // Small models often copy a sentence whole.
  const copied = all.slice(0, 450).flatMap((asked): SupportExample[] => {
    const [claim = ''] = partSentences(asked)[0];
    const { title, text } = asked.passage;
    const usable = claim && claim.length < 220;
    return usable
      ? [
          {
            set: 'copies',
            group: title,
            claim,
            cited: [{ title, text }],
            supported: true,
            faults: [],
          },
        ]
      : [];
  });
  return [
    ...made,
    ...spoiled('statements', made, 450),
    ...copied,
    ...spoiled('copies', copied, 450),
  ];
}

async function fromLabelled(args: Arguments, name: keyof typeof SETS): Promise<SupportExample[]> {
  return (await SETS[name](args))
    .filter(({ split }) => split === 'tune')
    .map(({ sentence: { text, citations }, before, choices: [sources], supported }) => {
      const cited = citations.map((n) => sources![n - 1]!);
      const claim = readings(text, before)[0]!;
      return {
        set: name,
        group: cited[0]?.text ?? '',
        claim,
        cited,
        supported,
        ...(supported && { faults: [] }),
      };
    })
    .filter(({ cited }) => cited.length > 0);
}

export async function supportExamples(args: Arguments): Promise<SupportExample[]> {
  const real = fromAnswers('ragtruth', await ragTruth(args, 'qa', 'summary'), true);
  const asked = await fromSquad(args);
  const tables = [
    ...(await tableClaims(args, 7)),
    ...(await tableClaims(args, 7, 'prose')),
    ...(await tableAnswers(args)),
  ];
  const everyday = Array.from({ length: 150 }, (_, i) => [
    everydayScene(i),
    wordingScene(i),
    adviceScene(i),
    namingScene(i),
  ])
    .flat()
    .flatMap(({ group, docs, claims }) =>
      claims.map(([claim, supported]) => ({
        set: group.split(' ')[0]!,
        group,
        claim,
        cited: docs,
        supported,
        ...(supported && { faults: [] }),
      })),
    );
  return [
    ...real,
    ...spoiled('spoiled', real, 1000),
    ...miscited(real),
    ...asked,
    ...withStrangers([...real.slice(-900), ...asked]),
    ...(await fromLabelled(args, 'attributionbench')),
    ...(await fromLabelled(args, 'asqa')),
    ...(await fromLabelled(args, 'near-misses')),
    ...everyday,
    // A figure that is in no cell fails with no help from the heads, so there is nothing in it to learn.
    ...fromAnswers('tables', tables, false).filter(
      ({ claim, cited }) => exhibitFor(claim, [1], cited).strayFigures.length === 0,
    ),
  ];
}
