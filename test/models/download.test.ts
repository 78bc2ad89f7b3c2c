import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { readPicked } from '../../src/models/browser/picked.ts';
import { damageOf } from '../../src/models/damage.ts';
import { download } from '../../src/models/download.ts';
import { DataType, Graph } from '../../src/tensor/graph.ts';
import { listen } from '../support/server.ts';
import { webLlmFiles } from '../support/shards.ts';

const FILE = Buffer.from(Array.from({ length: 9000 }, (_, i) => i % 251));
const sha256 = createHash('sha256').update(FILE).digest('hex');

/** Every answer is dropped after 2,000 bytes, except those from `steadyFrom` on. */
async function dropping({ etag = () => 'one', ranges = true, steadyFrom = Infinity } = {}) {
  const starts = [];
  const url = await listen((request, response) => {
    const start = ranges ? Number(/\d+/.exec(request.headers.range)?.[0] ?? 0) : 0;
    starts.push(start);
    response.writeHead(start ? 206 : 200, {
      'content-length': FILE.length - start,
      etag: etag(starts.length),
      'accept-ranges': 'bytes',
    });
    if (start + 2000 >= FILE.length || starts.length >= steadyFrom)
      response.end(FILE.subarray(start));
    else
      response.write(FILE.subarray(start, start + 2000), () =>
        setTimeout(() => response.destroy(), 30),
      );
  });
  const fetch = async (options = {}) => {
    let kept;
    const store = async (body) => void (kept = Buffer.from(await new Response(body).arrayBuffer()));
    await download(url, store, { retryMs: 1, ...options });
    return kept;
  };
  return { url, starts, fetch };
}

test('a dropped download goes on from where it was, for as long as it gets further', async () => {
  const { starts, fetch } = await dropping();
  expect(await fetch({ expected: { sha256 } })).toEqual(FILE);
  expect(starts).toEqual([0, 2000, 4000, 6000, 8000]);
});

test.each([{ etag: (n) => (n === 1 ? 'old' : 'new') }, { ranges: false }])(
  'it starts again where the rest would be of another file, or is the whole: %#',
  async (server) => {
    const { starts, fetch } = await dropping({ ...server, steadyFrom: 2 });
    expect(await fetch()).toEqual(FILE);
    expect(starts).toHaveLength(3);
  },
);

test.each([
  ['the same file', {}, '9000 one null', 3000],
  ['another version', {}, '9000 old null', 0],
  ['a server with no ranges', { ranges: false }, '9000 one null', 0],
])('a bookmark is followed, or given up, for %s', async (_, server, version, offset) => {
  const { url } = await dropping({ ...server, steadyFrom: 1 });
  const stored = [];
  const store = async (body, start) =>
    void stored.push(start.offset, Buffer.from(await new Response(body).arrayBuffer()));
  await download(url, store, { resume: async () => ({ offset: 3000, version }) });
  expect(stored).toEqual([offset, FILE.subarray(offset)]);
});

test('a WebAssembly file that is cut off is damage, though it starts rightly', async () => {
  const module = Buffer.from('0061736d01000000010401600000030201000a040102000b', 'hex');
  const damage = (length) => damageOf({ name: 'a.wasm' }, new Blob([module.subarray(0, length)]));
  expect(await damage(module.length)).toBeNull();
  for (let length = 15; length < module.length; length++)
    expect(await damage(length)).toMatch(/not a whole/);
});

test.each([
  [{ bytes: 9001 }, /wrong size/],
  [{ sha256: '0'.repeat(64) }, /checksum is wrong/],
  [{ md5: '0'.repeat(32) }, /checksum is wrong/],
])('a file that is not %j is refused', async (expected, message) => {
  const { fetch } = await dropping({ steadyFrom: 1 });
  await expect(fetch({ expected, name: 'shard' })).rejects.toThrow(message);
});

function onnx() {
  const g = new Graph();
  g.give(
    'y',
    g.op('Add', [g.input('x', DataType.FLOAT, [300]), g.constant(new Float32Array(300))]),
    [300],
  );
  return g.serialise();
}

test('a whole ONNX file is sound, and one that is cut within its graph is not', async () => {
  const file = onnx();
  const damage = (bytes) => damageOf({ name: 'model.onnx' }, new Blob([bytes]));
  expect(await damage(file)).toBeNull();
  await fc.assert(
    fc.asyncProperty(
      fc.nat(1200),
      async (length) => void expect(await damage(file.subarray(0, length))).toMatch(/not a whole/),
    ),
  );
});

test('text in place of any kind of file is damage', async () => {
  const names = fc.constantFrom('a.onnx', 'a.wasm', 'a.safetensors', 'a.json', 'tensor-cache.json');
  await fc.assert(
    fc.asyncProperty(
      names,
      fc.string(),
      async (name, text) =>
        void expect(await damageOf({ name }, new Blob([`Error ${text}`]))).not.toBeNull(),
    ),
  );
});

test('a picked folder gives the models that are whole in it, however deep they lie', async () => {
  const files = [...webLlmFiles()].map(([address, data]) => ({
    path: `stick/kit/models${address.replace('/resolve/main', '').replace('/v0', '/webllm-libraries/v0')}`,
    file: new Blob([data]),
  }));
  expect(Object.keys((await readPicked(files)).sizes['Qwen3-0.6B'])).toEqual(['q4f32_1']);
  for (const i of files.keys()) expect((await readPicked(files.toSpliced(i, 1))).sizes).toEqual({});
});
