// Documents and Runs for the Library's stores.

import { digestOf, documentOf } from '../../src/library/document.ts';
import { collectionStore } from '../../src/platform/browser/collection-store.ts';
import { nodeReaders } from '../../src/platform/node/readers.ts';
import { fixture } from './files.ts';

export function add(id: string, name: string, content: string | Uint8Array, choices = {}) {
  const bytes = new Uint8Array(Buffer.from(content));
  const digest = digestOf(bytes);
  return collectionStore.add(
    id,
    name,
    digest,
    () => documentOf(bytes, name, digest, { ...nodeReaders(), ...choices }),
    choices,
  );
}

export const vectorsFor = async (passages) => ({
  embedder: 'Xenova/all-MiniLM-L6-v2',
  dimensions: 384,
  data: Int8Array.from({ length: 384 * passages.length }, (_, i) => (i % 255) - 127),
});

export const someRun = (fields = {}) => ({ ...JSON.parse(fixture('run-v1.json')), ...fields });
