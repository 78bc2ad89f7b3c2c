// Every model that Citeloop offers, as data. docs/using/models.md says which have really been run.

import { Problem } from '../core/errors.ts';
import type { Verifier } from '../core/ports.ts';

interface Row {
  /** What `--model`, `--verifier` and stored settings name. Never reused for another model. */
  id: string;
  name: string;
  licence: string;
  /** The repository of the original weights, for credit. */
  origin: string;
}

export interface WebLlmModel extends Row {
  runtime: 'webllm';
  role: 'chat';
  /** The weights, to about 5%. Both precisions download the same amount. */
  downloadMB: number;
  /** GPU memory, as WebLLM's own list gives it. */
  memoryMB: { q4f16_1: number; q4f32_1: number };
  /** The largest single tensor, which must fit one storage binding. */
  bindingMiB: number;
  /** Whether it reasons in <think> blocks unless told not to. */
  thinks: boolean;
  /** Set from about three billion parameters. It is asked for fuller answers, from more passages. */
  strong?: true;
}

/** The suffix that transformers.js gives the ONNX file of each precision. */
export const ONNX_FILES = {
  fp32: 'onnx/model.onnx',
  q8: 'onnx/model_quantized.onnx',
  q4: 'onnx/model_q4.onnx',
  q4f16: 'onnx/model_q4f16.onnx',
} as const;
export type Dtype = keyof typeof ONNX_FILES;
/** One of the downloads that a model has. */
export type Variant = Dtype | 'safetensors' | keyof WebLlmModel['memoryMB'];

interface OnnxRow extends Row {
  runtime: 'onnx';
  /** The precisions on offer, with the size of each when it is ready to run. `q8` runs on any CPU. */
  readyMB: { q8: number } & Partial<Record<Dtype, number>>;
  /**
   * The size of `origin`'s own files, if the ONNX is built from them, in Node or in the tab. Every
   * machine then runs the very file that is tested. Otherwise it is published at the repository `id`.
   */
  exportFromMB?: number;
  /** Their names, if they are several. */
  weightFiles?: string[];
}

export interface OnnxChatModel extends OnnxRow {
  role: 'chat';
  contextTokens: number;
  /** How many passages it can keep apart, if that is fewer than usual. */
  passages?: number;
  /** As for a WebLLM model. */
  strong?: true;
  /** Too large for WebAssembly's memory. */
  commandLineOnly?: true;
  /** The file of its chat template, if that is not among the tokenizer's settings. */
  templateFile?: string;
}

export interface VerifierModel extends OnnxRow {
  role: 'verifier';
  /** Its file in heads/, if heads were fitted to it. They bring their own threshold. */
  heads?: 'base' | 'small';
  /** Without heads, the support that a sentence needs, from `bench/verifier/accuracy.ts --calibrate`. */
  threshold: number;
  /** ISO 639-3 codes of the languages that it was trained on. */
  languages: readonly string[];
}

export interface EmbedderModel extends OnnxRow {
  role: 'embedder';
  dimensions: number;
}

export interface RerankerModel extends OnnxRow {
  role: 'reranker';
}

/** A chat model's original weights. Attribution reads these, since an ONNX file has no gradients. */
export interface WeightsModel extends Row {
  runtime: 'safetensors';
  role: 'attributor';
  downloadMB: number;
}

export type OnnxModel = OnnxChatModel | VerifierModel | EmbedderModel | RerankerModel;
export type ChatModel = WebLlmModel | OnnxChatModel;
/** What attribution can look into. */
export type OpenModel = WebLlmModel | WeightsModel;
export type Model = WebLlmModel | OnnxModel | WeightsModel;

const QWEN = { runtime: 'webllm', role: 'chat', licence: 'Apache-2.0', thinks: true } as const;
const LLAMA = {
  runtime: 'webllm',
  role: 'chat',
  licence: 'Llama 3.2 Community License',
  thinks: false,
} as const;
const ONNX = { runtime: 'onnx', licence: 'Apache-2.0' } as const;

/** Within each runtime, the strongest model comes first. */
export const CHAT_MODELS: readonly ChatModel[] = [
  {
    ...QWEN,
    id: 'Qwen3-4B',
    name: 'Qwen3 4B',
    origin: 'Qwen/Qwen3-4B',
    downloadMB: 2280,
    memoryMB: { q4f16_1: 3432, q4f32_1: 4328 },
    bindingMiB: 186,
    strong: true,
  },
  {
    ...LLAMA,
    id: 'Llama-3.2-3B-Instruct',
    name: 'Llama 3.2 3B',
    origin: 'meta-llama/Llama-3.2-3B-Instruct',
    downloadMB: 1820,
    memoryMB: { q4f16_1: 2264, q4f32_1: 2952 },
    bindingMiB: 188,
    strong: true,
  },
  {
    ...QWEN,
    id: 'Qwen3-1.7B',
    name: 'Qwen3 1.7B',
    origin: 'Qwen/Qwen3-1.7B',
    downloadMB: 980,
    memoryMB: { q4f16_1: 2037, q4f32_1: 2635 },
    bindingMiB: 149,
  },
  {
    ...LLAMA,
    id: 'Llama-3.2-1B-Instruct',
    name: 'Llama 3.2 1B',
    origin: 'meta-llama/Llama-3.2-1B-Instruct',
    downloadMB: 710,
    memoryMB: { q4f16_1: 879, q4f32_1: 1129 },
    bindingMiB: 126,
  },
  {
    ...QWEN,
    id: 'Qwen3-0.6B',
    name: 'Qwen3 0.6B',
    origin: 'Qwen/Qwen3-0.6B',
    downloadMB: 350,
    memoryMB: { q4f16_1: 1403, q4f32_1: 1925 },
    bindingMiB: 75,
  },
  {
    ...ONNX,
    role: 'chat',
    id: 'HuggingFaceTB/SmolLM3-3B',
    name: 'SmolLM3 3B',
    origin: 'HuggingFaceTB/SmolLM3-3B',
    readyMB: { q8: 3400 },
    exportFromMB: 6168,
    weightFiles: ['model-00001-of-00002.safetensors', 'model-00002-of-00002.safetensors'],
    templateFile: 'chat_template.jinja',
    strong: true,
    contextTokens: 4096,
    commandLineOnly: true,
  },
  {
    ...ONNX,
    role: 'chat',
    id: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
    name: 'SmolLM2 1.7B',
    origin: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
    readyMB: { q8: 1820 },
    exportFromMB: 3423,
    contextTokens: 4096,
    commandLineOnly: true,
  },
  {
    ...ONNX,
    role: 'chat',
    id: 'onnx-community/Qwen3-0.6B-ONNX',
    name: 'Qwen3 0.6B (ONNX)',
    origin: 'Qwen/Qwen3-0.6B',
    readyMB: { q8: 630, q4: 930, q4f16: 580 },
    contextTokens: 4096,
  },
  {
    ...ONNX,
    role: 'chat',
    id: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    name: 'SmolLM2 360M',
    origin: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    readyMB: { q8: 415, q4: 280 },
    exportFromMB: 726,
    contextTokens: 2048,
    passages: 3,
  },
];

export const BROWSER_CHAT_MODELS: readonly ChatModel[] = CHAT_MODELS.filter(
  (model) => model.runtime === 'webllm' || !model.commandLineOnly,
);

export const VERIFIERS: readonly VerifierModel[] = [
  {
    ...ONNX,
    role: 'verifier',
    id: 'Xenova/DeBERTa-v3-base-mnli-fever-anli',
    name: 'DeBERTa-v3 base',
    licence: 'MIT',
    origin: 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli',
    readyMB: { q8: 197 },
    exportFromMB: 378,
    heads: 'base',
    threshold: 0.55,
    languages: ['eng'],
  },
  {
    ...ONNX,
    role: 'verifier',
    id: 'cross-encoder/nli-deberta-v3-small',
    name: 'DeBERTa-v3 small',
    origin: 'cross-encoder/nli-deberta-v3-small',
    readyMB: { q8: 154 },
    exportFromMB: 576,
    heads: 'small',
    threshold: 0.4,
    languages: ['eng'],
  },
  {
    ...ONNX,
    role: 'verifier',
    id: 'Xenova/DeBERTa-v3-large-mnli-fever-anli-ling-wanli',
    name: 'DeBERTa-v3 large',
    licence: 'MIT',
    origin: 'MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli',
    readyMB: { q8: 451 },
    exportFromMB: 879,
    threshold: 0.5,
    languages: ['eng'],
  },
  {
    ...ONNX,
    role: 'verifier',
    id: 'Xenova/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7',
    name: 'mDeBERTa-v3 base, multilingual',
    licence: 'MIT',
    origin: 'MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7',
    readyMB: { q8: 300 },
    exportFromMB: 574,
    threshold: 0.45,
    languages: `eng arb ben cmn deu fra heb hin ind ita jpn kor mar nld pbu pes pol por rus spa swe
      swh tam tur ukr urd vie`.split(/\s+/),
  },
];

export const EMBEDDER: EmbedderModel = {
  ...ONNX,
  role: 'embedder',
  dimensions: 384,
  id: 'Xenova/all-MiniLM-L6-v2',
  name: 'MiniLM-L6',
  origin: 'sentence-transformers/all-MiniLM-L6-v2',
  readyMB: { q8: 24 },
};

/** It puts about 50 languages in one space. Within English it finds less, and it takes twice as long. */
export const MULTILINGUAL_EMBEDDER: EmbedderModel = {
  ...ONNX,
  role: 'embedder',
  dimensions: 384,
  id: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  name: 'MiniLM-L12, multilingual',
  origin: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  readyMB: { q8: 129 },
  exportFromMB: 480,
};

export const EMBEDDERS: readonly EmbedderModel[] = [EMBEDDER, MULTILINGUAL_EMBEDDER];

/** The usual one, unless a collection or an index names another that is known here. */
export function embedderOf(id?: string): EmbedderModel {
  return EMBEDDERS.find((model) => model.id === id) ?? EMBEDDER;
}

export const RERANKER: RerankerModel = {
  ...ONNX,
  role: 'reranker',
  id: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  name: 'MS MARCO MiniLM-L6',
  origin: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  readyMB: { q8: 25 },
  exportFromMB: 92,
};

function weights(origin: string, name: string, downloadMB: number): WeightsModel {
  const kind = { runtime: 'safetensors', role: 'attributor', licence: 'Apache-2.0' } as const;
  return { ...kind, id: `${origin}-weights`, name: `${name} weights`, origin, downloadMB };
}

/** Looked into when the writer's own weights are out of reach, or too large for the device. */
export const STAND_IN = weights('HuggingFaceTB/SmolLM2-135M-Instruct', 'SmolLM2 135M', 272);

export const WEIGHTS: readonly WeightsModel[] = [
  STAND_IN,
  weights('HuggingFaceTB/SmolLM2-360M-Instruct', 'SmolLM2 360M', 726),
  weights('HuggingFaceTB/SmolLM2-1.7B-Instruct', 'SmolLM2 1.7B', 3425),
  weights('Qwen/Qwen3-0.6B', 'Qwen3 0.6B', 1515),
];

export const WEIGHTS_FILE = 'model.safetensors';
export const WEIGHTS_FILES = [
  'config.json',
  'tokenizer.json',
  'tokenizer_config.json',
  WEIGHTS_FILE,
];

export const MODELS: readonly Model[] = [
  ...CHAT_MODELS,
  ...VERIFIERS,
  ...EMBEDDERS,
  RERANKER,
  ...WEIGHTS,
];

/** What holds a writer's own weights, or the stand-in if none can be read. WebLLM's files are read as they are. */
export function weightsOf(writer: ChatModel): OpenModel {
  if (writer.runtime === 'webllm') return writer;
  return WEIGHTS.find(({ origin }) => origin === writer.origin) ?? STAND_IN;
}

/** As results name it. */
export function openName(model: OpenModel): string {
  return model.runtime === 'webllm' ? model.id : model.origin;
}

/**
 * `chat` runs in a browser with WebGPU; `cpuChat` stands in for it on the command line.
 * `judge` scores experiments.
 */
export const PROFILES = {
  default: {
    chat: 'Qwen3-4B',
    cpuChat: 'onnx-community/Qwen3-0.6B-ONNX',
    verifier: 'Xenova/DeBERTa-v3-base-mnli-fever-anli',
    judge: 'Xenova/DeBERTa-v3-large-mnli-fever-anli-ling-wanli',
  },
  small: {
    chat: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    cpuChat: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    verifier: 'cross-encoder/nli-deberta-v3-small',
    judge: 'Xenova/DeBERTa-v3-base-mnli-fever-anli',
  },
} as const;
export type Profile = keyof typeof PROFILES;

/** The lightest usual judge that is not the verifier itself, and no weaker if there is one. */
export function judgeFor(verifier: string): string {
  return verifier === PROFILES.default.verifier ? PROFILES.default.judge : PROFILES.small.judge;
}

/** As it was before it had heads, for going on with an experiment that was begun then. */
export function withoutHeads(verifier: Verifier): Verifier {
  if (!verifier.heads) return verifier;
  return { ...verifier, heads: undefined, threshold: findModel(VERIFIERS, verifier.id).threshold };
}

export const WEBLLM_CONTEXT = 4096;
/** Exported models know no later position, and on a GPU each token of context takes memory. */
const MAX_CONTEXT = { onnx: 8192, webllm: 16_384 } as const;

/** The model's usual context, or as much more of what is needed as it can have. */
export function raisedContext(model: ChatModel, needed = 0): number {
  const usual = model.runtime === 'webllm' ? WEBLLM_CONTEXT : model.contextTokens;
  return Math.max(usual, Math.min(needed, MAX_CONTEXT[model.runtime]));
}

export function findModel<T extends Model>(rows: readonly T[], id: string): T {
  const row = rows.find((candidate) => candidate.id.toLowerCase() === id.toLowerCase());
  if (row) return row;
  const known = rows.map((candidate) => candidate.id).join(', ');
  throw new Problem('input', `"${id}" is not a model for this job. Choose one of: ${known}.`);
}

/** The files that transformers.js needs beside the ONNX graph. */
export function supportFiles(model: Pick<OnnxModel, 'role'> & { templateFile?: string }): string[] {
  const files = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
  if (model.role === 'chat') files.push('generation_config.json');
  return model.templateFile ? [...files, model.templateFile] : files;
}

/** A model whose files are known without an index. */
export type HostedModel = OnnxModel | WeightsModel;

export function modelFiles(model: HostedModel, variant: Variant): string[] {
  if (model.runtime === 'safetensors') return WEIGHTS_FILES;
  return [...supportFiles(model), ONNX_FILES[variant as Dtype]];
}

/** Whether its ONNX file is made by our exporter, and not published. */
export function isBuilt(model: Model): model is OnnxModel & { exportFromMB: number } {
  return model.runtime === 'onnx' && model.exportFromMB !== undefined;
}

/** The repository that its files are fetched from. */
export function repoOf(model: HostedModel): string {
  return model.runtime === 'onnx' && !model.exportFromMB ? model.id : model.origin;
}

/** What getting it from its publisher downloads. */
export function publishedMB(model: Model, variant: Variant): number {
  if (model.runtime !== 'onnx') return model.downloadMB;
  return model.exportFromMB ?? model.readyMB[variant as Dtype]!;
}
