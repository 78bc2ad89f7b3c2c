// Serves the command line's model folder to the page, so that the two share one download, and the page
// gets the same files that the tests run.

import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf } from '../../core/errors.ts';
import { MODELS, type Model, type Variant } from '../../models/catalogue.ts';
import { variantsOf } from '../../models/files.ts';
import type { Listing } from '../../models/listing.ts';
import type { FetchOptions } from '../../models/node/folder.ts';
import { ensureFiles, filesIn, readyIn } from '../../models/node/stock.ts';
import { sendFile } from './files.ts';

const DOWNLOADS = MODELS.flatMap((model) =>
  variantsOf(model).map((variant) => ({ model, variant })),
);

/** What this host would have to fetch to make the model, if it is the one to do so. */
function buildMB(model: Model): number | undefined {
  if (model.runtime === 'webllm') return undefined;
  return model.runtime === 'onnx' ? model.exportFromMB : model.downloadMB;
}

async function list(folder: string): Promise<Listing> {
  const listing: Listing = { version: 1, ready: await readyIn(folder), buildable: {} };
  for (const { model, variant } of DOWNLOADS) {
    const megabytes = buildMB(model);
    if (megabytes && !listing.ready[model.id]?.[variant])
      (listing.buildable[model.id] ??= {})[variant] = megabytes * 1e6;
  }
  return listing;
}

async function build(
  { model, variant }: { model: Model; variant: Variant },
  options: FetchOptions,
  response: ServerResponse,
): Promise<void> {
  const left = new AbortController();
  response.on('close', () => left.abort());
  response.writeHead(200, { 'content-type': 'application/x-ndjson' });
  const send = (line: object): void => void response.write(`${JSON.stringify(line)}\n`);
  let reported = 0;
  await ensureFiles(model, variant, {
    ...options,
    signal: left.signal,
    onProgress(progress) {
      if (progress.stage === 'download' && Date.now() - reported < 100) return;
      reported = Date.now();
      send(progress);
    },
  }).catch((error: unknown) => send({ error: messageOf(error) }));
  response.end();
}

async function isModelFile(folder: string, route: string): Promise<boolean> {
  for (const { model, variant } of DOWNLOADS) {
    const files = await filesIn(folder, model, variant).catch(() => []);
    if (files.some(({ path }) => path === route)) return true;
  }
  return false;
}

/** Only files that the catalogue names are served. Resolves to false for any other request. */
export async function serveModels(
  request: IncomingMessage,
  response: ServerResponse,
  options: FetchOptions,
): Promise<boolean> {
  const route = /^\/models\/([^?]*)/.exec(request.url ?? '')?.[1];
  if (route === undefined) return false;
  const wanted = DOWNLOADS.find(
    ({ model, variant }) => buildMB(model) && route === `${model.id}/${variant}`,
  );
  if (route === 'index.json') {
    response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' });
    response.end(JSON.stringify(await list(options.folder)));
  } else if (wanted && request.method === 'PUT') {
    await build(wanted, options, response);
  } else if (await isModelFile(options.folder, route)) {
    sendFile(request, response, options.folder, route);
  } else {
    response.writeHead(404).end();
  }
  return true;
}
