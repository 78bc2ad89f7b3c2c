// RAGTruth: chatbots' answers, in which people marked the stretches that the sources do not back.

import { readAnswer } from '../../src/core/text/answer.ts';
import type { Span } from '../../src/core/text/sentences.ts';
import type { Source } from '../../src/core/verify/evidence.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { dataFile, rowsOf, splitOf, type Split } from './files.ts';

/** An answer from anywhere, with what is wrong in it. */
export interface Marked {
  split: Split;
  /** Its sources. Answers with the same group are on the same side of every split. */
  group: string;
  kind: string;
  question?: string;
  output: string;
  docs: Source[];
  /** For each sentence that `readAnswer` finds, its stretches that the sources do not back. */
  faults: Span[][];
  /** The same stretches, in `output`. */
  spans?: Span[];
}

type Row = Pick<Marked, 'group' | 'question' | 'output' | 'docs'> & { spans: Span[] };

/** Reading an answer drops its bullets and markers, so each word is looked for in the original. */
export function faultsOf(
  { output, spans }: Pick<Row, 'output' | 'spans'>,
  sentences: readonly { text: string }[],
): Span[][] {
  let from = 0;
  return sentences.map(({ text }) =>
    [...text.matchAll(/[\p{L}\p{N}]+/gu)].flatMap(({ 0: word, index }) => {
      const at = output.indexOf(word, from);
      if (at < 0) return [];
      from = at + word.length;
      const marked = spans.some(({ start, end }) => start < from && at < end);
      return marked ? [{ start: index, end: index + word.length }] : [];
    }),
  );
}

/** A third of qa and summary is held out, and all of data2txt. */
export async function ragTruth(args: Arguments, ...kinds: string[]): Promise<Marked[]> {
  const marked: Marked[] = [];
  for (const kind of kinds) {
    for (const row of await rowsOf<Row>(dataFile(args, `ragtruth/${kind}.jsonl`))) {
      const { group, question, output, docs, spans } = row;
      const split = kind === 'data2txt' ? 'report' : splitOf(group, 3);
      marked.push({
        split,
        group,
        kind,
        question,
        output,
        docs,
        spans,
        faults: faultsOf(row, readAnswer(output, 0)),
      });
    }
  }
  return marked;
}
