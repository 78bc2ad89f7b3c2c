// The record of what `auto` tried, and that record in plain words.

import * as z from 'zod/mini';
import { marks, writeSentence } from '../../../core/text/answer.ts';
import { count } from '../../../core/text/units.ts';
import { fails } from '../../../core/verify/verdicts.ts';
import { Cited } from '../../../core/verify/schema.ts';
import type { BaseRun } from '../../toolkit/record.ts';
import type { TraceStep } from '../../toolkit/strategy.ts';

/** One thing that `auto` tried on one sentence, or with `answer`, on all of them. */
export const Edit = z.object({
  /** Its place in the draft, from 1. */
  sentence: z.int(),
  action: z.enum(['trim', 'recite', 'search', 'rewrite', 'remove', 'answer']),
  before: Cited,
  after: z.nullable(Cited),
  outcome: z.enum(['kept', 'unsupported', 'beside-the-point']),
});
export type Edit = z.infer<typeof Edit>;

export function describeEdit({ sentence, action, before, after, outcome }: Edit): string {
  const [was, now] = [marks(before.citations), marks(after?.citations ?? [])];
  const dropped = marks(before.citations.filter((n) => !after?.citations.includes(n)));
  const kept = outcome === 'kept';
  const fault = outcome === 'unsupported' ? 'was not supported either' : 'missed the point';
  if (action === 'answer') {
    const tried = kept
      ? 'A new search and a second try gave one that does.'
      : after
        ? `A second try ${outcome === 'unsupported' ? 'was not supported' : 'was no closer'}, so it was discarded.`
        : 'A new search found no passage that does.';
    return `The answer did not seem to answer the question: “${before.text}” ${tried}`;
  }
  const story = {
    trim: `${dropped} added nothing, and was dropped.`,
    recite: `now cites ${now}${was && ` in place of ${was}`}, with no model call.`,
    search: kept
      ? `a new search found support in ${now}, with no model call.`
      : 'no passage supports it, and a new search found none that does.',
    rewrite: kept
      ? 'the model rewrote it, and the new sentence is supported.'
      : `the model’s rewrite ${fault}, so it was discarded.`,
    remove: `removed by the strict setting: “${before.text}”`,
  };
  return `Sentence ${sentence}: ${story[action]}`;
}

export function describeEdits({ edits }: { edits: Edit[] }, { sentences }: BaseRun): TraceStep[] {
  const list = edits.map((edit) => ({
    text: describeEdit(edit),
    quote: edit.after && edit.outcome !== 'kept' ? writeSentence(edit.after) : undefined,
  }));
  const left = sentences.filter(fails).length;
  const leftovers = `${count(left, 'sentence')} could not be supported, and ${left > 1 ? 'stay' : 'stays'} in the answer, marked.`;
  return [...(list.length > 0 ? [{ list }] : []), ...(left > 0 ? [leftovers] : [])];
}
