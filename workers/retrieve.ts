// Holds the index. Keyword search needs no model; the embedder joins in when it is loaded.

import { messageOf, Problem } from '../src/errors.ts';
import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import { expose } from '../src/models/browser/rpc.ts';
import type { OnProgress } from '../src/models/download.ts';
import type { Retrieval } from '../src/ports.ts';
import { openIndex, type Manifest, type OpenIndex } from '../src/retrieval/format.ts';
import { Search } from '../src/retrieval/search.ts';

let index: OpenIndex;
let search: Search;

async function read(url: string): Promise<Uint8Array> {
  try {
    const response = await fetch(url, { cache: 'no-cache' });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new Problem(
      'download',
      `Could not load the passages from ${url}: ${messageOf(error)}. Check the connection and try again.`,
    );
  }
}

const api = {
  async open(url: string): Promise<Manifest> {
    index = await openIndex(url, (file) => read(`${url}/${file}`));
    search = new Search(index.passages);
    return index.manifest;
  },

  async addVectors(plan: OnnxPlan, onProgress: OnProgress): Promise<void> {
    const vectors = await index.vectors();
    if (!vectors) return;
    const { loadInWorker } = await import('../src/models/browser/onnx-runtime.ts');
    const { openEmbedder } = await import('../src/models/onnx/embed.ts');
    const embedder = await loadInWorker(plan, onProgress, (s) => openEmbedder(plan.model.id, s));
    search.attach(vectors, embedder);
  },

  search: (query: string, k: number): Promise<Retrieval> => search.search(query, k),
};

export type RetrieveApi = typeof api;
expose(api);
