// Gathers a model's reply, which arrives in pieces and may start again.

import type { Completion, GenerationRequest, LanguageModel } from './ports.ts';

export type WholeReply = Completion & { text: string };

/** `onText` gets the whole text so far. */
export async function wholeReply(
  model: LanguageModel,
  request: GenerationRequest,
  signal?: AbortSignal,
  onText: (soFar: string) => unknown = () => undefined,
): Promise<WholeReply> {
  let text = '';
  const completion = await model.generate(request, {
    signal,
    onText: (piece) => onText((text += piece)),
    onRestart: () => onText((text = '')),
  });
  return { ...completion, text };
}
