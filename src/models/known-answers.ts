// A check for a writer whose file or runtime has not been tested. A damaged export, or a GPU that
// computes wrongly, loads without complaint and then writes nonsense.

import type { LanguageModel } from '../ports.ts';

const KNOWN: [question: string, answer: RegExp][] = [
  ['What is the capital of France?', /paris/i],
  ['The ferry is called the Marigold. What is the ferry called?', /marigold/i],
];

export async function givesKnownAnswers(model: LanguageModel): Promise<boolean> {
  for (const [content, answer] of KNOWN) {
    let text = '';
    const enough = new AbortController();
    await model.generate(
      { messages: [{ role: 'user', content }], maxTokens: 24, temperature: 0, seed: 0 },
      { signal: enough.signal, onText: (piece) => answer.test((text += piece)) && enough.abort() },
    );
    if (!answer.test(text)) return false;
  }
  return true;
}
