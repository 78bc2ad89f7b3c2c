// Writes a first answer from as many passages as fit the model.

import { isProblem, Problem } from '../../core/errors.ts';
import type { Hit, LanguageModel } from '../../core/ports.ts';
import { fitPassages } from './context.ts';
import { draftPrompt } from './prompts.ts';
import type { Reply } from './record.ts';
import type { Recorder, Request } from './recorder.ts';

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
  let passages = await fitPassages(question, hits, model, settings.max_tokens);
  for (; passages.length > 0; passages = passages.slice(0, -1)) {
    const dropped = hits.filter((hit) => !passages.includes(hit));
    recorder.set({ passages, dropped: dropped.map(({ id, title }) => ({ id, title })) });
    try {
      return await write({
        messages: draftPrompt(question, passages),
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
