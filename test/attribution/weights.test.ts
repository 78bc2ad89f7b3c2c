import { readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openCheckpoint } from '../../src/attribution/weights/checkpoint.ts';
import { floatsOf } from '../../src/attribution/weights/tensors.ts';
import { Problem } from '../../src/core/errors.ts';
import { recommendOpenModel } from '../../src/models/advice.ts';
import { CHAT_MODELS, findModel, STAND_IN, weightsOf } from '../../src/models/catalogue.ts';
import { ensureWeights } from '../../src/models/node/stock.ts';
import { diskFolder } from '../../src/models/node/weights.ts';
import { randomWeights, TINY_MODELS } from '../../tools/checkpoints.ts';
import { scratch } from '../support/files.ts';
import { listen } from '../support/server.ts';

const [PLAIN, PACKED] = ['Llama, safetensors', 'Llama, q4f16_1'];

async function tiny(name: string) {
  const folder = scratch();
  await TINY_MODELS[name](folder);
  const file = (base) => path.join(folder, base);
  const edit = (base, from, to) =>
    writeFileSync(file(base), readFileSync(file(base), 'utf8').replace(from, to));
  return { file, edit, open: () => openCheckpoint(diskFolder(folder)) };
}

test('the low nibble comes first, and 7 is zero', () => {
  const nibbles = new Uint8Array(16).fill(0x77).with(0, 0xe0);
  const floats = floatsOf({ shape: [1, 32], nibbles, scales: Float32Array.of(0.5) });
  expect([...floats.slice(0, 3)]).toEqual([-3.5, 3.5, 0]);
});

test('any rows of a stacked matrix are the original’s, to four bits', async () => {
  const checkpoint = await (await tiny(PACKED)).open();
  const names = ['self_attn.q_proj', 'self_attn.k_proj', 'self_attn.v_proj', 'mlp.up_proj'];
  const rows = fc.tuple(fc.nat(20), fc.integer({ min: 21, max: 32 }));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...names), rows, async (part, [from, to]) => {
      const name = `model.layers.1.${part}`;
      const original = randomWeights(name, checkpoint.shapeOf(name)).slice(64 * from, 64 * to);
      const read = floatsOf(await checkpoint.read(name, [from, to]));
      expect(Math.max(...original.map((value, i) => Math.abs(value - read[i])))).toBeLessThan(
        0.017,
      );
    }),
  );
});

test.each([
  [
    PLAIN,
    (m) => truncateSync(m.file('model.safetensors'), 200_000),
    /model.safetensors is cut short/,
  ],
  [PLAIN, (m) => rmSync(m.file('model.safetensors')), /model.safetensors is missing/],
  [
    PLAIN,
    (m) => m.edit('config.json', '"llama"', '"gpt2"'),
    /model_type in config.json.*Qwen3 or Llama/,
  ],
  [PLAIN, (m) => m.edit('config.json', 'llama3', 'yarn'), /rope_scaling/],
  [PLAIN, (m) => m.edit('config.json', 'size":96', 'size":128'), /no model.layers.0.mlp.gate_proj/],
  [PLAIN, (m) => m.edit('config.json', /}$/, ''), /config.json is cut short/],
  [
    PACKED,
    (m) => truncateSync(m.file('params_shard_2.bin'), 99),
    /params_shard_2.bin is cut short/,
  ],
  [PACKED, (m) => m.edit('mlc-chat-config.json', 'q4f16_1', 'q4f16_0'), /quantization/],
  [PACKED, (m) => m.edit('tensor-cache.json', 'params_shard_0', '../x'), /dataPath/],
])('fault %# is named before any work starts', async (name, damage, message) => {
  const model = await tiny(name);
  damage(model);
  await expect(model.open()).rejects.toMatchObject({
    kind: 'input',
    message: expect.stringMatching(message),
  });
});

test.each([
  [PLAIN, 'model.safetensors'],
  [PLAIN, 'config.json'],
  [PACKED, 'tensor-cache.json'],
])('a changed byte in %s %s opens, or is explained', async (name, base) => {
  const { file, open } = await tiny(name);
  const original = readFileSync(file(base));
  const places = fc.nat(Math.min(original.length - 1, 3000));
  await fc.assert(
    fc.asyncProperty(places, fc.constantFrom(...'0179-.e",[]{}x\0'), async (at, character) => {
      writeFileSync(file(base), original.with(at, character.charCodeAt(0)));
      await open().catch((error) => expect(error).toBeInstanceOf(Problem));
    }),
    { numRuns: 80 },
  );
});

test('split safetensors, the older index and newer configurations open', async () => {
  const [plain, packed] = [await tiny(PLAIN), await tiny(PACKED)];
  const { model } = await plain.open();
  renameSync(plain.file('model.safetensors'), plain.file('model-1.safetensors'));
  writeFileSync(
    plain.file('model.safetensors.index.json'),
    '{"weight_map":{"a":"model-1.safetensors"}}',
  );
  plain.edit(
    'config.json',
    '"rope_theta":500,"rope_scaling":{',
    '"rope_parameters":{"rope_theta":500,',
  );
  renameSync(packed.file('tensor-cache.json'), packed.file('ndarray-cache.json'));
  expect([(await plain.open()).model, (await packed.open()).model]).toEqual([model, model]);
});

test('a WebLLM model is fetched as the shards that its index lists', async () => {
  const source = scratch({ 'tokenizer.json': '{}' });
  await TINY_MODELS['Qwen3, q4f16_1'](source);
  const asked = [];
  const hub = await listen(({ url }, response) => {
    asked.push(url);
    response.end(readFileSync(path.join(source, path.basename(url))));
  });
  const folder = await ensureWeights(findModel(CHAT_MODELS, 'Qwen3-0.6B'), {
    folder: scratch(),
    hub,
  });
  expect((await openCheckpoint(diskFolder(folder))).model.layers).toBe(3);
  expect(asked.at(-1)).toBe('/mlc-ai/Qwen3-0.6B-q4f16_1-MLC/resolve/main/params_shard_3.bin');
});

test('every writer but one has weights to look into, and the stand-in takes over where they do not fit', () => {
  const standingIn = CHAT_MODELS.filter((model) => weightsOf(model).origin !== model.origin);
  expect(standingIn.map((model) => [model.name, weightsOf(model)])).toEqual([
    ['SmolLM3 3B', STAND_IN],
  ]);
  const [large, small] = ['Qwen3-4B', 'Qwen3-0.6B'].map((id) => findModel(CHAT_MODELS, id));
  const advised = (writer, memoryGB?, handheld = false) =>
    recommendOpenModel(writer, { memoryGB, handheld });
  expect([advised(large, 8), advised(small, 4)]).toEqual([large, small]);
  for (const other of [
    advised(large, 4),
    advised(large),
    advised(large, 8, true),
    advised(null, 8),
  ])
    expect(other).toBe(STAND_IN);
});
