// The private parts of a loaded WebLLM engine that Citeloop reaches into, all in this one file.
// The package's exact pin makes that safe, and the tests run it against the real engine.

import type { ChatCompletionTokenLogprob, MLCEngineInterface } from '@mlc-ai/web-llm';
import { tooLong } from '../wrappers.ts';

interface Inner {
  prefillChunkSize: number;
  filledKVCacheLength: number;
  tokenizer: { encode(text: string): Int32Array };
  getInputData(): Promise<[tokens: unknown, length: number]>;
  embedAndForward(tokens: unknown, length: number): Promise<unknown>;
  getTokenLogprobArray(): ChatCompletionTokenLogprob[];
  sync(): Promise<void>;
}

interface Loaded {
  loadedModelIdToPipeline: Map<string, Inner>;
  loadedModelIdToChatConfig: Map<string, { conv_config?: object }>;
}

export class Pipeline {
  /** The most tokens that the compiled library reads in one submission to the GPU. */
  readonly fullChunk: number;
  /** Whether a prompt of more than one chunk is refused as too long. */
  oneChunkOnly = false;
  /** Called before each submission. It may throw, to end the request. */
  beforeWork: () => void = () => undefined;
  readonly #inner: Inner;

  constructor(
    readonly engine: MLCEngineInterface,
    name: string,
  ) {
    const { loadedModelIdToPipeline, loadedModelIdToChatConfig } = engine as unknown as Loaded;
    const [inner] = loadedModelIdToPipeline.values();
    // Loading swallows the error of a device that is lost meanwhile.
    if (!inner) throw new Error('ModelNotLoadedError');
    this.#inner = inner;
    this.fullChunk = inner.prefillChunkSize;

    // Our models' role templates add nothing, but filling them in changes `$&` and `{function_string}`.
    for (const config of loadedModelIdToChatConfig.values())
      config.conv_config = { ...config.conv_config, role_templates: undefined };

    const tokenise = inner.getInputData.bind(inner);
    inner.getInputData = async () => {
      const prompt = await tokenise();
      if (this.oneChunkOnly && prompt[1] > this.chunk) throw tooLong(name);
      return prompt;
    };

    // Left alone, it queues all of a prompt's chunks at once, and nothing can stop them.
    const forward = inner.embedAndForward.bind(inner);
    inner.embedAndForward = async (tokens, length) => {
      if (length > 1 && inner.filledKVCacheLength > 0) await inner.sync();
      this.beforeWork();
      return forward(tokens, length);
    };
  }

  get chunk(): number {
    return this.#inner.prefillChunkSize;
  }

  set chunk(tokens: number) {
    this.#inner.prefillChunkSize = Math.min(tokens, this.fullChunk);
  }

  countTokens(text: string): number {
    return this.#inner.tokenizer.encode(text).length;
  }

  /** Of every token of the reply so far. The stream leaves out those that end inside a character. */
  get logprobs(): ChatCompletionTokenLogprob[] {
    return this.#inner.getTokenLogprobArray();
  }
}
