// Writes a first answer from as many passages as fit the model. A passage is shown whole or not at all.

import { isProblem, Problem } from '../../core/errors.ts';
import type { Hit, LanguageModel } from '../../core/ports.ts';
import type { Phrasing } from './instructions.ts';
import { draftPrompt, FEEDBACK_TOKENS } from './prompts.ts';
import type { Reply } from './record.ts';
import type { Recorder, Request } from './recorder.ts';

/** For the wording around a critique. */
const FRAME_TOKENS = 60;

/** An answer, a critique and a revision. */
export function roomForReplies(maxTokens: number): number {
  return 2 * maxTokens + FEEDBACK_TOKENS + FRAME_TOKENS;
}

/**
 * Keeps passages in rank order while they fit, skipping any that is too long.
 * Room is left for an answer, a critique and a revision whatever the strategy, so that every
 * strategy drafts from the same passages; but that never takes more than a third of the context,
 * or than the reply alone needs if that is more.
 */
export async function fitPassages(
  question: string,
  hits: readonly Hit[],
  model: LanguageModel,
  maxTokens: number,
  how?: Phrasing,
): Promise<Hit[]> {
  const wanted = roomForReplies(maxTokens);
  const reserved = Math.max(maxTokens, Math.min(wanted, model.contextTokens / 3));
  const fits = async (passages: readonly Hit[]): Promise<boolean> =>
    (await model.countTokens(draftPrompt(question, passages, how))) + reserved <=
    model.contextTokens;

  if (await fits(hits)) return [...hits];
  const kept: Hit[] = [];
  for (const hit of hits) if (await fits([...kept, hit])) kept.push(hit);
  return kept;
}

/** Makes the call, for a strategy that watches the draft being written. */
export type Write = (request: Request) => Promise<Reply>;

/** Where the model's count was only an estimate, drops the last passage until the prompt fits. */
async function writeFitting(
  recorder: Recorder,
  model: LanguageModel,
  hits: Hit[],
  write: Write,
): Promise<Reply> {
  const { question, settings } = recorder.run;
  let passages = await fitPassages(question, hits, model, settings.max_tokens, settings);
  for (; passages.length > 0; passages = passages.slice(0, -1)) {
    const dropped = hits.filter((hit) => !passages.includes(hit));
    recorder.set({ passages, dropped: dropped.map(({ id, title }) => ({ id, title })) });
    try {
      return await write({
        messages: draftPrompt(question, passages, settings),
        maxTokens: settings.max_tokens,
      });
    } catch (error) {
      if (!isProblem(error, 'context')) throw error;
    }
  }
  throw noRoom(model);
}

/** Records the passages and the draft. With no passage, there is no draft. */
export async function recordDraft(
  recorder: Recorder,
  model: LanguageModel,
  hits: Hit[],
  write: Write = (request) => recorder.write(request),
): Promise<Reply | null> {
  recorder.set({ passages: hits });
  if (hits.length === 0) return null;
  const draft = await recorder.stage('draft', () => writeFitting(recorder, model, hits, write));
  recorder.set({ draft });
  return draft;
}

export function noRoom(model: LanguageModel): Problem {
  return new Problem(
    'context',
    `None of the passages found fits the context of ${model.id}. ` +
      'Use shorter passages, a lower limit on the reply, or a model with a longer context.',
  );
}

export function emptyReply(model: LanguageModel): Problem {
  return new Problem(
    'model',
    `${model.id} gave an empty reply. If it is a reasoning model, turn its thinking off or ` +
      'raise the limit on the reply; otherwise try another model.',
  );
}
