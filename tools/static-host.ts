// The built site as a plain static host serves it, and a hub that holds only files that we have run:
// the models' original repositories, and the embedder's ONNX. For tests and benchmarks, on loopback.

import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import send from 'send';
import { sendFile } from '../src/hosting/server/files.ts';
import {
  isBuilt,
  modelFiles,
  repoOf,
  supportFiles,
  WEIGHTS_FILE,
  type OnnxModel,
} from '../src/models/catalogue.ts';
import { hubFile } from '../src/models/files.ts';
import { fetchFiles } from '../src/models/node/folder.ts';
import { cacheFolder } from '../src/platform/node/files.ts';

/** Apart from the folder of models, where originals are deleted once they are exported. */
export const HUB_FOLDER = path.join(cacheFolder(), 'originals');
const SITE_FOLDER = path.join(import.meta.dirname, '../dist');
const SUB_PATH = '/citeloop';

export interface StaticHost {
  url: string;
  close(): void;
}

export async function listen(listener: RequestListener): Promise<[Server, string]> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return [server, `http://127.0.0.1:${(server.address() as AddressInfo).port}`];
}

/** `onHub` sees each request to the hub first, and returns whether it has answered it. */
export async function staticHost(
  models: readonly OnnxModel[],
  onHub: (...call: Parameters<RequestListener>) => unknown = () => false,
): Promise<StaticHost> {
  for (const model of models) {
    const files = isBuilt(model) ? [...supportFiles(model), WEIGHTS_FILE] : modelFiles(model, 'q8');
    const wanted = files.map((name) => hubFile(repoOf(model), name));
    await fetchFiles(wanted, 0, { folder: HUB_FOLDER });
  }
  const [hubServer, hub] = await listen((request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    if (!onHub(request, response))
      sendFile(request, response, HUB_FOLDER, request.url!.replace('/resolve/main', ''));
  });
  const [siteServer, site] = await listen((request, response) => {
    const file = request.url!.split('?')[0]!.slice(SUB_PATH.length);
    if (file === '/models/index.json')
      response.end(JSON.stringify({ version: 1, hub, libraries: hub }));
    else send(request, file, { root: SITE_FOLDER }).pipe(response);
  });
  return {
    url: `${site}${SUB_PATH}/`,
    close() {
      for (const server of [hubServer, siteServer]) server.close().closeAllConnections();
    },
  };
}
