// An endpoint on loopback in which no model runs, for measuring everything but the writer.

import { json } from 'node:stream/consumers';
import type { Message } from '../../src/core/ports.ts';
import { listen } from '../../tools/static-host.ts';

/** Gives its address. It does not keep the process alive. */
export async function fixedEndpoint(
  reply: (messages: Message[]) => string | Promise<string>,
): Promise<string> {
  const [server, origin] = await listen(async (request, response) => {
    response
      .setHeader('access-control-allow-origin', '*')
      .setHeader('access-control-allow-headers', '*');
    if (request.method !== 'POST') return void response.end('{}');
    const content = await reply(((await json(request)) as { messages: Message[] }).messages);
    const event = JSON.stringify({ choices: [{ delta: { content }, finish_reason: 'stop' }] });
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${event}\n\ndata: [DONE]\n\n`);
  });
  server.unref();
  return `${origin}/v1`;
}
