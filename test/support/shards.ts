// The files of a WebLLM model in their published layout, with a few bytes for weights.

import { createHash } from 'node:crypto';

export function webLlmFiles(id = 'Qwen3-0.6B', precision = 'q4f32_1') {
  const shards = [0, 1, 2, 3, 4, 5].map((n) => [
    `params_shard_${n}.bin`,
    Buffer.alloc(5000, n + 1),
  ]);
  const records = shards.map(([dataPath, data]) => ({
    dataPath,
    nbytes: data.length,
    md5sum: createHash('md5').update(data).digest('hex'),
    records: [],
  }));
  const named = [
    ['mlc-chat-config.json', '{"tokenizer_files":["tokenizer.json"]}'],
    ['tokenizer.json', '{}'],
    ['tensor-cache.json', JSON.stringify({ records })],
  ];
  return new Map([
    ...[...named, ...shards].map(([name, data]) => [
      `/mlc-ai/${id}-${precision}-MLC/resolve/main/${name}`,
      data,
    ]),
    // A module with nothing in it: WebLLM gets as far as linking it.
    [`/v0_2_86/base/${id}-${precision}_cs1k-webgpu.wasm`, Buffer.from('\0asm\x01\0\0\0')],
  ]);
}
