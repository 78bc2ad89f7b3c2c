// WebLLM's real engine and chat pipeline, with a toy tokenizer and only the GPU's work scripted.
// It reaches into private fields, which the exact pin of the package makes safe.

import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { CHAT_MODELS, findModel } from '../../src/models/catalogue.ts';
import { webLlmAdapter } from '../../src/models/webllm/adapter.ts';
import { Pipeline } from '../../src/models/webllm/pipeline.ts';

const bundle = readFileSync(createRequire(import.meta.url).resolve('@mlc-ai/web-llm'), 'utf8');
const copy = path.join(tmpdir(), `citeloop-webllm-${process.pid}.mjs`);
writeFileSync(
  copy,
  `${bundle.replace(/\/\/# sourceMappingURL.*/, '')}\nexport { LLMChatPipeline, CustomLock };`,
);
const { MLCEngine, LLMChatPipeline, CustomLock } = await import(pathToFileURL(copy).href).finally(
  () => rmSync(copy),
);

const END = 0;
const vocabulary = ['<|im_end|>'];
const tokenizer = {
  encode: (text: string) =>
    Int32Array.from(text.match(/<[^<>\s]+>|\n+| ?[^\s<]+|./gs) ?? [], (piece) =>
      vocabulary.includes(piece) ? vocabulary.indexOf(piece) : vocabulary.push(piece) - 1,
    ),
  // `<half><half>` stands for a character of two tokens.
  decode: (ids: Int32Array) =>
    [...ids]
      .map((id) => vocabulary[id])
      .join('')
      .replaceAll('<half><half>', '京')
      .replace('<half>', '\uFFFD'),
};

/** Stands for any object of the GPU runtime: every property and call gives another. */
function anything(overrides = {}) {
  return new Proxy(() => undefined, {
    get: (_, name) =>
      name in overrides ? overrides[name] : name === 'then' ? undefined : anything(),
    apply: () => anything(),
  });
}

/**
 * `odds` are the model's in every place, or `racyOdds` after a prompt of several chunks. The engine
 * reports them after the temperature, as on a GPU. `onWork` is told of each submission's tokens.
 */
function realEngine(reply: string, options) {
  const {
    engineContext: contextTokens = 4096,
    chunk = 64,
    odds = {},
    racyOdds = odds,
    onWork,
  } = options;
  const metadata = JSON.stringify({ params: [], prefill_chunk_size: chunk });
  const seeds: number[] = [];
  const tvm = anything({
    detachFromCurrentScope: (value) => value,
    setSeed: (seed) => seeds.push(seed),
    createVirtualMachine: () =>
      anything({ getFunction: (name) => (name === '_metadata' ? () => metadata : anything()) }),
  });
  const config = {
    vocab_size: 10_000,
    context_window_size: contextTokens,
    sliding_window_size: -1,
    attention_sink_size: -1,
    tokenizer_info: { token_postproc_method: 'byte_level' },
    conv_template: {
      system_template: '<|im_start|>system\n{system_message}<|im_end|>\n',
      system_message: 'Be helpful.',
      roles: { user: '<|im_start|>user', assistant: '<|im_start|>assistant' },
      role_content_sep: '\n',
      role_empty_sep: '\n',
      seps: ['<|im_end|>\n'],
      role_templates: { user: '{user_message}', assistant: '{assistant_message}' },
      stop_str: ['<|im_end|>'],
      stop_token_ids: [END],
    },
  };
  const pipeline = new LLMChatPipeline(tvm, tokenizer, config);
  const seen = { prompt: '', sampling: undefined, seeds, chunks: [] };
  let script: number[] = [];
  pipeline.embedAndForward = async (chunks, length) => {
    if (pipeline.filledKVCacheLength === 0) {
      [seen.prompt, seen.chunks] = ['', []];
      script = [...tokenizer.encode(reply), END];
    }
    if (length > 1) {
      seen.prompt += tokenizer.decode(chunks.flat());
      seen.chunks.push(length);
    }
    await onWork?.(length);
    pipeline.filledKVCacheLength += length;
    return anything();
  };
  pipeline.sampleFromRawLogits = async (_, sampling) => {
    seen.sampling = sampling;
    if (sampling.logprobs) {
      const shares = new Float32Array(config.vocab_size);
      for (const [word, p] of Object.entries(seen.chunks.length > 1 ? racyOdds : odds))
        shares[tokenizer.encode(word)[0]] =
          sampling.temperature > 0 ? p : Number(tokenizer.encode(word)[0] === script[0]);
      pipeline.logitsOnCPU = { toArray: () => shares };
      pipeline.tokenLogprobArray.push(pipeline.getTokenLogprob(script[0], sampling.top_logprobs));
    }
    return script.shift();
  };

  const engine = new MLCEngine();
  engine.loadedModelIdToPipeline.set('toy', pipeline);
  engine.loadedModelIdToChatConfig.set('toy', config);
  engine.loadedModelIdToModelType.set('toy', 0);
  engine.loadedModelIdToLock.set('toy', new CustomLock());
  return { engine, seen };
}

/** Our adapter on that engine. */
export function webLlm(reply: string, { id = 'Qwen3-4B', gpuFailure, ...options } = {}) {
  const { engine, seen } = realEngine(reply, options);
  const row = findModel(CHAT_MODELS, id);
  const pipeline = new Pipeline(engine, row.name);
  return {
    engine,
    seen,
    row,
    pipeline,
    model: webLlmAdapter(pipeline, row, 'q4f16_1', { gpuFailure }),
  };
}
