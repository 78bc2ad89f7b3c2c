// Lets `npm start` and `npm run dev` serve the command line's model folder to the page, so that the
// two share one download, and the page gets the same files that the tests run.

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Plugin, PreviewServer, ViteDevServer } from 'vite';
import { messageOf } from '../src/errors.ts';
import {
  directoryOf,
  modelFiles,
  MODELS,
  type Dtype,
  type HostedModel,
  type Variant,
} from '../src/models/catalogue.ts';
import type { Listing } from '../src/models/listing.ts';
import { defaultModelFolder, ensureModel, type FetchOptions } from '../src/models/node/folder.ts';
import { ensureWeights } from '../src/models/node/weights.ts';

interface Download {
  model: HostedModel;
  variant: Variant;
  /** What this host would have to fetch to make it, if it is the one to do so. */
  buildMB?: number;
}

const VARIANTS = MODELS.flatMap((model): Download[] => {
  if (model.runtime === 'webllm') return [];
  if (model.runtime === 'safetensors')
    return [{ model, variant: 'safetensors', buildMB: model.downloadMB }];
  const dtypes = Object.keys(model.downloadMB) as Dtype[];
  return dtypes.map((variant) => ({ model, variant, buildMB: model.exportFromMB }));
});

async function sizeOf(file: string): Promise<number> {
  return (await stat(file).catch(() => undefined))?.size ?? NaN;
}

async function list(folder: string): Promise<Listing> {
  const listing: Listing = { version: 1, ready: {}, buildable: {} };
  for (const { model, variant, buildMB } of VARIANTS) {
    const files = modelFiles(model, variant).map((file) =>
      path.join(folder, directoryOf(model), file),
    );
    const bytes = (await Promise.all(files.map(sizeOf))).reduce((a, b) => a + b);
    if (bytes) (listing.ready[model.id] ??= {})[variant] = bytes;
    else if (buildMB) (listing.buildable[model.id] ??= {})[variant] = buildMB * 1e6;
  }
  return listing;
}

async function build(
  { model, variant }: Download,
  options: FetchOptions,
  response: ServerResponse,
): Promise<void> {
  const left = new AbortController();
  response.on('close', () => left.abort());
  response.writeHead(200, { 'content-type': 'application/x-ndjson' });
  const send = (line: object): void => void response.write(`${JSON.stringify(line)}\n`);
  let reported = 0;
  const watched: FetchOptions = {
    ...options,
    signal: left.signal,
    onProgress(progress) {
      if (progress.stage === 'download' && Date.now() - reported < 100) return;
      reported = Date.now();
      send(progress);
    },
  };
  const making =
    model.runtime === 'onnx'
      ? ensureModel(model, variant as Dtype, watched)
      : ensureWeights(model, watched);
  await making.catch((error: unknown) => send({ error: messageOf(error) }));
  response.end();
}

/** Only files that the catalogue names are served. Resolves to false for any other request. */
export async function serveModels(
  request: IncomingMessage,
  response: ServerResponse,
  options: FetchOptions,
): Promise<boolean> {
  const route = /^\/models\/([^?]*)/.exec(request.url ?? '')?.[1];
  if (route === undefined) return false;
  const wanted = VARIANTS.find(({ model, variant }) => route === `${model.id}/${variant}`);
  const known = VARIANTS.some(({ model, variant }) =>
    modelFiles(model, variant).some((file) => route === `${directoryOf(model)}/${file}`),
  );
  const file = path.join(options.folder, route);
  const size = known ? await sizeOf(file) : NaN;

  if (route === 'index.json') {
    response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' });
    response.end(JSON.stringify(await list(options.folder)));
  } else if (wanted && request.method === 'PUT') {
    await build(wanted, options, response);
  } else if (size) {
    response.writeHead(200, { 'content-length': size, 'cache-control': 'no-store' });
    // The only failure here is the page going away.
    await pipeline(createReadStream(file), response).catch(() => undefined);
  } else {
    response.writeHead(404).end();
  }
  return true;
}

export function localModels(): Plugin {
  const install = ({ middlewares }: ViteDevServer | PreviewServer): void => {
    middlewares.use((request, response, next) => {
      serveModels(request, response, { folder: defaultModelFolder() }).then(
        (served) => served || next(),
        next,
      );
    });
  };
  return { name: 'local-models', configureServer: install, configurePreviewServer: install };
}
