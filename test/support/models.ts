import type { GenerationRequest, LanguageModel } from '../../src/core/ports.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';

export type Line = string | Error | { text: string; finish: 'length' };

/** A model that says these lines in turn, a word at a time, and counts a word as a token. */
export function scripted(lines: Line[], contextTokens = 8192) {
  const requests: GenerationRequest[] = [];
  const countTokens = async (messages) =>
    messages.reduce((sum, { content }) => sum + content.split(/\s+/).length, 0);
  const model: LanguageModel = {
    id: 'scripted',
    runtime: 'test',
    contextTokens,
    countTokens,
    async generate(request, { onText, signal }) {
      const line = lines[requests.push(request) - 1];
      if (line === undefined) throw new Error('The model was called more often than expected.');
      if (line instanceof Error) throw line;
      const { text, finish } = typeof line === 'string' ? { text: line, finish: 'stop' } : line;
      const promptTokens = await countTokens(request.messages);
      let completionTokens = 0;
      for (const word of text.match(/\s*\S+/g) ?? []) {
        if (signal?.aborted) return { finish: 'aborted', promptTokens, completionTokens };
        completionTokens++;
        onText(word);
      }
      return { finish, promptTokens, completionTokens };
    },
  };
  return { model, requests };
}

/** Runs one request and gathers the reply. `stopAfter` aborts after that many pieces. */
export async function reply(model: LanguageModel, content = 'Hello', options = {}) {
  const { stopAfter = Infinity, ...request } = options;
  const stop = new AbortController();
  if (stopAfter === 0) stop.abort();
  const pieces: string[] = [];
  const completion = await model.generate(
    { messages: [{ role: 'user', content }], maxTokens: 40, temperature: 0, seed: 1, ...request },
    {
      signal: stop.signal,
      onText: (text) => pieces.push(text) >= stopAfter && stop.abort(),
      onRestart: () => (pieces.length = 0),
    },
  );
  return { ...completion, pieces, text: pieces.join('') };
}

/** Word overlap dressed as heads. `answers` says which answers answer, and `calls` notes what was weighed. */
export function withHeads(answers: (question: string, answer: string) => number = () => 1) {
  const calls = [];
  const heads = {
    version: 'scripted',
    async weigh(pair) {
      calls.push(pair);
      const unbacked = pair.wordSignals.map(([, , isMissing]) => isMissing);
      return { support: 1 - Math.max(...unbacked), contradiction: 0, unbacked };
    },
    isClaim: async (sentence) => Number(!/^Greetings|^The passages do not/.test(sentence)),
    answers: async (question, answer) => answers(question, answer),
  };
  return { verifier: { ...overlapVerifier, threshold: 0.5, heads }, calls };
}
