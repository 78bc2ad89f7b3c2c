import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

/** A server on loopback that closes when the test ends. */
export async function listen(handler: Handler) {
  const server = createServer(handler);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function sendEvent(response: ServerResponse, data: unknown) {
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(`data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`);
}

export const delta = (content: string) => ({ choices: [{ delta: { content } }] });

export function sendReply(response: ServerResponse, reply: string, finish = 'stop') {
  for (const piece of reply.match(/.{1,4}/gs) ?? []) sendEvent(response, delta(piece));
  sendEvent(response, { choices: [{ delta: {}, finish_reason: finish }] });
  sendEvent(response, { choices: [], usage: { prompt_tokens: 100, completion_tokens: 10 } });
  sendEvent(response, '[DONE]');
  response.end();
}

export type Turn = string | ((response: ServerResponse) => unknown);

/** An OpenAI-compatible server with one model. `reply` gets each request's body, with its headers. */
export async function endpoint(model: object, reply: (body, response: ServerResponse) => unknown) {
  const origin = await listen(async (request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', 'content-type, authorization');
    if (request.method === 'OPTIONS') return response.end();
    if (request.url === '/v1/models') return response.end(JSON.stringify({ data: [model] }));
    return reply({ ...JSON.parse(await text(request)), headers: request.headers }, response);
  });
  return `${origin}/v1`;
}

/** One that plays these steps in turn and then repeats the last. */
export async function scriptedEndpoint(...steps: Turn[]) {
  const requests = [];
  const url = await endpoint({ id: 'scripted', meta: { n_ctx: 4096 } }, (body, response) => {
    const step = steps[Math.min(requests.push(body), steps.length) - 1];
    return typeof step === 'string' ? sendReply(response, step) : step(response);
  });
  return { url, requests };
}
