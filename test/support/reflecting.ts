// Scripted models that give probabilities: one that answers the prompted critic, and a transport for it.

import { endpoint, sendEvent } from './server.ts';

/** A token of a script: plain text, which is certain, or the choices in its place, the chosen one first. */
export type Piece = string | Record<string, number>;

export function tokensFrom(pieces: Piece[]) {
  return pieces.map((piece) => {
    const choices = Object.entries(typeof piece === 'string' ? { [piece]: 1 } : piece);
    const likeliest = choices.map(([text, probability]) => ({ text, probability }));
    return { ...likeliest[0], likeliest };
  });
}

export const words = (reply: string): Piece[] => reply.match(/\s*\S+/g) ?? [];

export const yes = (p: number): Piece[] => [{ Yes: p, No: 1 - p }];

/** What a chat request is for, by its last message. */
export function kindOf(last: string) {
  const kinds = {
    gate: /\nKind:$/,
    more: /say more on the question/,
    missing: /still unanswered/,
    relevance: /Does the passage answer/,
    support: /\nStatement: /,
    utility: /from 1 to 5/,
    query: /\nKeywords:$/,
  };
  return Object.entries(kinds).find(([, pattern]) => pattern.test(last))?.[0] ?? 'write';
}

const USUAL = {
  gate: () => [{ Facts: 0.9, Math: 0.05, Creative: 0.05 }],
  more: () => yes(0.1),
  missing: () => yes(0.1),
  relevance: () => yes(0.8),
  support: () => yes(0.9),
  utility: () => [{ 5: 0.5, 3: 0.5 }],
};

/** Each rule is given the last message, or the raw prompt, and returns the reply. */
export function reflecting(rules, fields = {}) {
  const requests = [];
  const model = {
    id: 'reflecting',
    runtime: 'test',
    contextTokens: 8192,
    countTokens: async (messages) => messages.at(-1).content.split(/\s+/).length,
    ...fields,
    async generate(request, { onText, signal }) {
      const last = request.prompt ?? request.messages.at(-1).content;
      const kind = request.prompt === undefined ? kindOf(last) : 'raw';
      requests.push({ ...request, kind, last });
      const reply = { ...USUAL, ...rules }[kind](last, request);
      const all = tokensFrom(typeof reply === 'string' ? words(reply) : reply);
      const tokens = all.slice(0, request.maxTokens);
      if (signal?.aborted) return { finish: 'aborted', promptTokens: 0, completionTokens: 0 };
      for (const token of tokens) onText(token.text);
      const finish = tokens.length < all.length ? 'length' : 'stop';
      return {
        finish,
        promptTokens: 10,
        completionTokens: tokens.length,
        ...(request.probabilities && { tokens }),
      };
    },
  };
  return { model, requests, asked: (kind) => requests.filter((request) => request.kind === kind) };
}

/** Serves a model as llama.cpp or vLLM would. `before` returns true if it has dealt with the request. */
export async function serveModel(model, before = () => false) {
  const bodies = [];
  const url = await endpoint({ id: 'served' }, async (body, response) => {
    if (await before(body, response, bodies.push(body))) return;
    const { messages, prompt, max_tokens: maxTokens } = body;
    const asked = { messages, prompt, maxTokens, probabilities: true };
    const { tokens, finish } = await model.generate(asked, { onText: () => undefined });
    const entry = ({ text, probability }) => ({ token: text, logprob: Math.log(probability) });
    for (const token of tokens) {
      const top = token.likeliest.map(entry);
      const choice = prompt
        ? {
            text: token.text,
            logprobs: {
              tokens: [token.text],
              token_logprobs: [entry(token).logprob],
              top_logprobs: [Object.fromEntries(top.map((one) => [one.token, one.logprob]))],
            },
          }
        : {
            delta: { content: token.text },
            logprobs: { content: [{ ...entry(token), top_logprobs: top }] },
          };
      sendEvent(response, { choices: [{ ...choice, ...(!body.logprobs && { logprobs: null }) }] });
    }
    sendEvent(response, { choices: [{ delta: {}, finish_reason: finish }] });
    sendEvent(response, '[DONE]');
    response.end();
  });
  return { url, bodies };
}

export const BRIDGE_QUESTION = 'Tell me about the Velmar bridge.';
export const BRIDGE = [
  {
    id: 'opening',
    title: 'Velmar bridge',
    text: 'The Velmar bridge opened in 1974. It is painted red.',
  },
  { id: 'length', title: 'Velmar bridge: size', text: 'The Velmar bridge is 1,280 metres long.' },
  { id: 'river', title: 'Orna', text: 'The river Orna, under the bridge, floods every spring.' },
];

/** The first of these whose key is in the text. */
export const by = (table, otherwise?) => (text: string) =>
  Object.entries(table).find(([key]) => text.includes(key))?.[1] ?? otherwise;

/** The opening is the most relevant, the length the best supported, and the river the most useful. */
export const BRIDGE_RULES = {
  write: by(
    {
      '1974.': 'The Velmar bridge opened in 1974.',
      '1,280': 'The Velmar bridge is 1,280 metres long.',
    },
    'The river Orna floods every spring.',
  ),
  relevance: by({ 1974: yes(0.9), '1,280': yes(0.4) }, yes(0.1)),
  support: by({ 1974: [{ Yes: 0.3, Partly: 0.3, No: 0.15 }], '1,280': yes(0.9) }, yes(0.35)),
  utility: by({ floods: [{ 5: 0.5, 3: 0.5 }] }, ['3']),
};
