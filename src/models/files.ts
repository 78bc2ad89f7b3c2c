// The files that make up each model: their place in a folder of models, and where they are published.

import { INDEX_FILE, WEBLLM_CONFIG } from '../tensor/webllm-files.ts';
import {
  modelFiles,
  MODELS,
  repoOf,
  type HostedModel,
  type Model,
  type Variant,
  type WebLlmModel,
} from './catalogue.ts';
import { damaged, HUB, type Expected } from './download.ts';
import type { Sizes } from './listing.ts';

const LIBRARIES =
  'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/main/web-llm-models';
/** A compiled library links with one release of WebLLM only. A test holds this to the pinned one. */
const RELEASE = 'v0_2_86/base';

export interface ModelFile extends Expected {
  /** Within the model. */
  name: string;
  /** Within a folder of models. */
  path: string;
  /** Its published address. */
  home: string;
}

/** Addresses that stand in for Hugging Face, and for the folder of WebLLM's compiled libraries. */
export interface Mirrors {
  hub?: string;
  libraries?: string;
}

export function addressOf({ home }: ModelFile, { hub, libraries }: Mirrors = {}): string {
  const [usual, mirror] = home.startsWith(HUB) ? [HUB, hub] : [LIBRARIES, libraries];
  return mirror ? mirror.replace(/\/+$/, '') + home.slice(usual.length) : home;
}

/** The id in WebLLM's own list. */
export function webLlmId(model: WebLlmModel, variant: Variant): string {
  return `${model.id}-${variant}-MLC`;
}

/** A file of one of the hub's repositories, kept in `directory` within a folder of models. */
export function hubFile(repo: string, name: string, directory = repo): ModelFile {
  return { name, path: `${directory}/${name}`, home: `${HUB}/${repo}/resolve/main/${name}` };
}

function webLlmFile(model: WebLlmModel, variant: Variant, name: string): ModelFile {
  return hubFile(`mlc-ai/${webLlmId(model, variant)}`, name);
}

export function hostedFile(model: HostedModel, name: string): ModelFile {
  return hubFile(repoOf(model), name, model.runtime === 'onnx' ? model.id : model.origin);
}

/** All but a WebLLM model's shards, which its index names. */
export function namedFiles(model: Model, variant: Variant): ModelFile[] {
  if (model.runtime !== 'webllm')
    return modelFiles(model, variant).map((name) => hostedFile(model, name));
  const name = `${RELEASE}/${model.id}-${variant}_cs1k-webgpu.wasm`;
  return [
    ...[WEBLLM_CONFIG, 'tokenizer.json', INDEX_FILE].map((file) =>
      webLlmFile(model, variant, file),
    ),
    { name, path: `webllm-libraries/${name}`, home: `${LIBRARIES}/${name}` },
  ];
}

function shardsIn(index: string): { dataPath: string; nbytes?: number; md5sum?: string }[] | null {
  try {
    const { records } = JSON.parse(index) as { records: { dataPath: string }[] };
    return records.length > 0 && records.every(({ dataPath }) => /^\w[\w.-]*$/.exec(dataPath ?? ''))
      ? records
      : null;
  } catch {
    return null;
  }
}

/** `read` gives the text of a named file. Throws if it is an index that cannot be read. */
export async function allFiles(
  model: Model,
  variant: Variant,
  read: (file: ModelFile) => Promise<string>,
): Promise<ModelFile[]> {
  const named = namedFiles(model, variant);
  if (model.runtime !== 'webllm') return named;
  const index = webLlmFile(model, variant, INDEX_FILE);
  const shards = shardsIn(await read(index));
  if (!shards) throw damaged(index.path, 'it lists no weights');
  return [
    ...named,
    ...shards.map(({ dataPath, nbytes, md5sum }) => ({
      ...webLlmFile(model, variant, dataPath),
      bytes: nbytes,
      md5: md5sum,
    })),
  ];
}

export function isSoundIndex(text: string): boolean {
  return shardsIn(text) !== null;
}

/** Every download that a model has. */
export function variantsOf(model: Model): Variant[] {
  if (model.runtime === 'safetensors') return ['safetensors'];
  return Object.keys(model.runtime === 'webllm' ? model.memoryMB : model.readyMB) as Variant[];
}

/** Gives null for a file that the folder lacks. */
type OpenFile = (path: string) => Promise<Pick<Blob, 'size' | 'text'> | null>;

async function sizesIn(model: Model, open: OpenFile): Promise<Partial<Record<Variant, number>>> {
  const sizes = variantsOf(model).map(async (variant) => {
    const read = async ({ path }: ModelFile): Promise<string> => (await open(path))?.text() ?? '';
    const files = await allFiles(model, variant, read).catch(() => []);
    const found = await Promise.all(files.map(async ({ path }) => (await open(path))?.size ?? NaN));
    return [variant, found.reduce((a, b) => a + b, 0)] as const;
  });
  return Object.fromEntries((await Promise.all(sizes)).filter(([, bytes]) => bytes > 0));
}

/** The size of each download that a folder of models holds whole. */
export async function wholeIn(open: OpenFile): Promise<Sizes> {
  const all = await Promise.all(
    MODELS.map(async (model) => [model.id, await sizesIn(model, open)] as const),
  );
  return Object.fromEntries(all.filter(([, sizes]) => Object.keys(sizes).length > 0));
}
