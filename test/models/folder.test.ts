import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { EMBEDDER } from '../../src/models/catalogue.ts';
import { ensureModel } from '../../src/models/node/folder.ts';
import { scratch } from '../support/files.ts';
import { listen } from '../support/server.ts';

/** A hub whose answer for the ONNX file goes wrong once. */
async function flakyHub(failure) {
  const asked: string[] = [];
  const hub = await listen((request, response) => {
    const file = path.basename(request.url);
    const fails = file.endsWith('.onnx') && !asked.includes(file);
    asked.push(file);
    return fails ? failure(response) : response.end(`contents of ${file}`);
  });
  const folder = scratch();
  return { asked, folder, fetch: () => ensureModel(EMBEDDER, 'q8', { folder, hub }) };
}

test('a dropped file is fetched again, and finished ones are not', async () => {
  const { asked, fetch } = await flakyHub((response) =>
    response.writeHead(200, { 'content-length': 999 }).write('part', () => response.destroy()),
  );
  const file = path.join(await fetch(), 'onnx/model_quantized.onnx');
  expect(readFileSync(file, 'utf8')).toBe('contents of model_quantized.onnx');
  await fetch();
  expect(asked).toHaveLength(5);
});

test.each([
  [(response) => response.end('<!DOCTYPE html><p>Sign in'), /model_quantized\.onnx is a web page/],
  [(response) => response.writeHead(404).end(), /model_quantized\.onnx: the server answered 404/],
])('bad answer %# names the file, is not kept, and can be retried', async (failure, message) => {
  const { folder, fetch } = await flakyHub(failure);
  await expect(fetch()).rejects.toThrow(message);
  expect(readdirSync(folder, { recursive: true }).join()).not.toContain('model_quantized');
  await expect(fetch()).resolves.toContain(EMBEDDER.id);
});
