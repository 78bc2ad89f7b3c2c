// The labelled claims that the verifier is tuned and measured on, each set in one shape.

import path from 'node:path';
import { readAnswer, type CitedSentence } from '../../src/core/text/answer.ts';
import { makesClaim } from '../../src/core/verify/claims.ts';
import type { Source } from '../../src/core/verify/evidence.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { dataFile, rowsOf, splitOf, type Split } from './files.ts';

export interface Labelled {
  split: Split;
  sentence: CitedSentence;
  /** The sentences of its answer that come before it. */
  before: string[];
  /** Other choices of sources: the claim scores what the best of them gives it. */
  choices: Source[][];
  supported: boolean;
}

function citingAll(split: Split, claim: string, sources: Source[], supported: boolean): Labelled {
  const text = readAnswer(claim, 0)
    .map((sentence) => sentence.text)
    .join(' ');
  const sentence = { text, citations: sources.map((_, i) => i + 1) };
  return { split, sentence, before: [], choices: [sources], supported };
}

function untitled(text: string): Source {
  return { title: '', text };
}

interface AttributionRow {
  question: string;
  claim: string;
  response: string;
  references: string[];
  attribution_label: string;
}

async function attributionBench(args: Arguments): Promise<Labelled[]> {
  const rows = await rowsOf<AttributionRow>(dataFile(args, 'attributionbench/dev.jsonl'));
  return rows.map(({ question, claim, response, references, attribution_label }) => {
    const sources = references.map((reference) => {
      const text = reference.replace(/^\[\d+\] \S+\s*/, '');
      const [head = '', title = ''] = /^Title: (.*)\s+(?:Text: )?/.exec(text) ?? [];
      return { title, text: text.slice(head.length) };
    });
    const earlier = response.slice(0, Math.max(0, response.indexOf(claim.slice(0, 40))));
    return {
      ...citingAll(splitOf(question), claim, sources, attribution_label === 'attributable'),
      before: readAnswer(earlier, 0).map(({ text }) => text),
    };
  });
}

interface WiceRow {
  claim: string;
  evidence: string[];
  label: string;
  meta: { id: string };
}

/** A claim has up to three rows. Partly supported counts as not supported. */
async function wice(args: Arguments): Promise<Labelled[]> {
  const claims = new Map<string, Labelled>();
  for (const row of await rowsOf<WiceRow>(dataFile(args, 'wice/dev.jsonl'))) {
    const sources = [untitled(row.evidence.join('\n'))];
    const seen = claims.get(row.meta.id);
    if (seen) seen.choices.push(sources);
    else
      claims.set(row.meta.id, citingAll('report', row.claim, sources, row.label === 'supported'));
  }
  return [...claims.values()];
}

async function asqa(args: Arguments): Promise<Labelled[]> {
  const file = dataFile(args, 'asqa/top5.jsonl');
  const rows = await rowsOf<{ question: string; output: string; docs: Source[] }>(file);
  return rows.flatMap(({ question, output, docs }) =>
    readAnswer(output, docs.length)
      .map((sentence, i, all) => ({
        split: splitOf(question),
        sentence,
        before: all.slice(0, i).map(({ text }) => text),
        choices: [docs],
        supported: true,
      }))
      .filter(({ sentence }) => makesClaim(sentence.text)),
  );
}

interface NearMissRow {
  split: Split;
  language: string;
  passage: string;
  supported: string[];
  unsupported: { claim: string }[];
}

async function nearMisses(english: boolean): Promise<Labelled[]> {
  const rows = await rowsOf<NearMissRow>(path.join(import.meta.dirname, 'near-misses.jsonl'));
  return rows
    .filter(({ language }) => (language === 'en') === english)
    .flatMap(({ split, passage, supported, unsupported }) => [
      ...supported.map((claim) => citingAll(split, claim, [untitled(passage)], true)),
      ...unsupported.map(({ claim }) => citingAll(split, claim, [untitled(passage)], false)),
    ]);
}

async function testClaims(): Promise<Labelled[]> {
  const file = path.join(import.meta.dirname, '../../test/fixtures/claims.jsonl');
  const rows = await rowsOf<{ passage: string; claim: string; supported: boolean }>(file);
  return rows.map((row) => citingAll('report', row.claim, [untitled(row.passage)], row.supported));
}

export const SETS = {
  attributionbench: attributionBench,
  wice,
  asqa,
  'near-misses': () => nearMisses(true),
  'test-claims': testClaims,
  'other-languages': () => nearMisses(false),
} satisfies Record<string, (args: Arguments) => Promise<Labelled[]>>;
export type SetName = keyof typeof SETS;
