// Token probabilities from WebLLM and from an endpoint. onnx.test.ts has the third runtime.

import { describe, expect, test } from 'vitest';
import { wordOdds } from '../../src/answer/toolkit/odds.ts';
import { openEndpoint } from '../../src/models/endpoint/chat.ts';
import { reply } from '../support/models.ts';
import { reflecting, serveModel } from '../support/reflecting.ts';
import { scriptedEndpoint } from '../support/server.ts';
import { webLlm } from '../support/webllm.ts';

const YES_NO = { yes: 'Yes', no: 'No' };
const ODDS = { yes: expect.closeTo(0.75), no: expect.closeTo(0.25) };

describe.each(['Qwen3-4B', 'Llama-3.2-1B-Instruct'])('%s on WebLLM', (id) => {
  const open = () => webLlm('Yes indeed', { id, odds: { Yes: 0.6, No: 0.2, Perhaps: 0.2 } });

  test('gives a greedy reply with probabilities that temperature 0 has not flattened', async () => {
    const { model, seen } = open();
    const { text, tokens } = await reply(model, 'Is it?', { probabilities: true });
    expect([text, wordOdds(tokens, YES_NO)]).toEqual(['Yes indeed', ODDS]);
    expect(seen.sampling.top_p).toBeLessThan(0.001);
  });

  test('continues a raw prompt with no chat template', async () => {
    const { model, seen } = open();
    const { tokens } = await reply(model, '', {
      prompt: '### Response: it is',
      probabilities: true,
    });
    expect([seen.prompt, wordOdds(tokens, YES_NO)]).toEqual(['### Response: it is', ODDS]);
  });
});

describe('an endpoint', () => {
  const script = () => [{ Yes: 0.6, No: 0.2 }, ' indeed'];
  const { model: served } = reflecting({ write: script, raw: script });
  const refuse = (response, message) =>
    response.writeHead(400).end(JSON.stringify({ error: { message } }));

  test.each([{}, { prompt: 'It is' }])('gives probabilities for %o', async (request) => {
    const { url } = await serveModel(served);
    const { text, tokens } = await reply(await openEndpoint({ url }), 'Is it?', {
      ...request,
      probabilities: true,
    });
    expect([text, wordOdds(tokens, YES_NO)]).toEqual(['Yes indeed', ODDS]);
  });

  test('that lists only five is asked for five', async () => {
    const { url, bodies } = await serveModel(
      served,
      (body, response) => body.top_logprobs > 5 && refuse(response, 'top_logprobs must be <= 5'),
    );
    await reply(await openEndpoint({ url }), 'Is it?', { probabilities: true });
    expect(bodies.map((body) => body.top_logprobs)).toEqual([20, 5]);
  });

  test.each([
    ['ignores', 'Yes'],
    ['refuses', (response) => refuse(response, 'logprobs is not supported')],
  ])('that %s the request for them gets a clear message', async (_, step) => {
    const model = await openEndpoint({ url: (await scriptedEndpoint(step)).url });
    await expect(reply(model, 'Is it?', { probabilities: true })).rejects.toThrow(
      /gives no log-probabilities.*llama\.cpp/s,
    );
  });
});
