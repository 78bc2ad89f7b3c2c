// The passes on tiny seeded models. tools/reference-attribution.ts wrote the stored values.

import { describe, expect, test } from 'vitest';
import { ATTNLRP } from '../../src/attribution/engine/attnlrp.ts';
import { Passes } from '../../src/attribution/engine/passes.ts';
import { GRADIENT } from '../../src/attribution/engine/rules.ts';
import { Runner } from '../../src/attribution/engine/runner.ts';
import { openCheckpoint } from '../../src/attribution/weights/checkpoint.ts';
import { floatsOf } from '../../src/attribution/weights/tensors.ts';
import { seeded } from '../../src/core/random.ts';
import { diskFolder, nativeRuntime } from '../../src/models/node/weights.ts';
import { TINY_MODELS } from '../../tools/checkpoints.ts';
import { fixture, scratch } from '../support/files.ts';

const STORED = JSON.parse(fixture('attribution.json'));

async function open(name: string, { runtime = {}, wrap = (checkpoint) => checkpoint } = {}) {
  const folder = scratch();
  await TINY_MODELS[name](folder);
  const checkpoint = wrap(await openCheckpoint(diskFolder(folder)));
  return new Passes(checkpoint, new Runner({ ...(await nativeRuntime()), ...runtime }));
}

function expectClose(ours, theirs, tolerance = 1e-4) {
  expect(ours.length).toBe(theirs.length);
  const gap = Math.hypot(...[...ours].map((value, i) => value - theirs[i]));
  expect(gap / Math.hypot(...theirs)).toBeLessThan(tolerance);
}

/** Long enough for several blocks of rows, with more sentences than one sweep takes. */
function longSequence() {
  const random = seeded('long');
  const tokens = Array.from({ length: 700 }, () => 1 + Math.floor(299 * random()));
  const sentences = [300, 420, 560, 600, 650, 690].map((start) => ({ start, end: start + 10 }));
  return { tokens, opening: 20, sentences };
}

describe.each(Object.keys(TINY_MODELS))('%s', (name) => {
  test.each([
    ['input × gradient is PyTorch’s', GRADIENT, {}],
    ['AttnLRP is lxt’s', ATTNLRP, {}],
    ['weights unpacked by a graph, as on a GPU, give the same', GRADIENT, { resident: {} }],
  ])('%s', async (_, rules, runtime) => {
    const { sequence } = STORED;
    const { predictions, relevance } = await (
      await open(name, { runtime })
    ).relevance(sequence, rules);
    expect(relevance).toHaveLength(2);
    STORED.models[name][rules.name].forEach((theirs, i) => {
      expectClose(
        predictions[i].map((p) => p.logit),
        theirs.logits,
      );
      expectClose(
        predictions[i].map((p) => p.logProbability),
        theirs.logProbabilities,
      );
      for (const key of ['sum', 'energy']) {
        expectClose(relevance[i][key].slice(sequence.opening), theirs[key].slice(sequence.opening));
      }
    });
  });

  test('input × gradient matches finite differences, across blocks and sweeps', async () => {
    // Token 0 appears nowhere else, so scaling its row scales one position's input.
    const probe = { token: 0, scale: 1 };
    const wrap = (checkpoint) => ({
      ...checkpoint,
      async read(tensor, rows) {
        if (tensor !== 'model.embed_tokens' || rows.join() !== '0,1')
          return checkpoint.read(tensor, rows);
        const row = floatsOf(await checkpoint.read(tensor, [probe.token, probe.token + 1]));
        const scaled = row.map((value) => value * probe.scale);
        return { shape: [1, row.length], type: 'F32', bytes: new Uint8Array(scaled.buffer) };
      },
    });
    const [passes, sequence] = [await open(name, { wrap }), longSequence()];
    const { relevance } = await passes.relevance(sequence, GRADIENT);
    const [ours, differences] = [[], []];
    for (const at of [20, 150, 299, 419, 559, 649, 689]) {
      const sums = [];
      for (const scale of [1.02, 0.98]) {
        Object.assign(probe, { token: sequence.tokens[at], scale });
        const nudged = { ...sequence, tokens: sequence.tokens.with(at, 0) };
        const { predictions } = await passes.ablations(nudged, [{ start: 290, end: 291 }]);
        sums.push(predictions.map((own) => own.reduce((sum, { logit }) => sum + logit, 0)));
      }
      ours.push(...relevance.map(({ sum }) => sum[at]));
      differences.push(...sums[0].map((up, i) => (up - sums[1][i]) / 0.04));
    }
    expectClose(ours, differences, 5e-3);
  });
});

const LLAMA = 'Llama, safetensors';

test('an ablation equals a plain pass over the shortened sequence', async () => {
  const [passes, sequence] = [await open(LLAMA), longSequence()];
  const cuts = Array.from({ length: 10 }, (_, i) => ({ start: 20 + 25 * i, end: 35 + 25 * i + i }));
  const { without } = await passes.ablations(sequence, cuts);
  for (const i of [0, 4, 9]) {
    const gone = cuts[i].end - cuts[i].start;
    const shorter = {
      tokens: sequence.tokens.toSpliced(cuts[i].start, gone),
      opening: 1,
      sentences: sequence.sentences.map(({ start, end }) => ({
        start: start - gone,
        end: end - gone,
      })),
    };
    const { predictions } = await passes.relevance(shorter, GRADIENT);
    expectClose(...[without[i], predictions].map((all) => all.flat().map((p) => p.logProbability)));
  }
});

test('all sentences share one forward pass, and each layer is read once a sweep', async () => {
  const read = [];
  const wrap = (checkpoint) => ({
    ...checkpoint,
    read: (name, rows) => (
      read.push(/(\d+)\.mlp\.up/.exec(name)?.[1] ?? ''),
      checkpoint.read(name, rows)
    ),
  });
  await (await open(LLAMA, { wrap })).relevance(STORED.sequence, GRADIENT);
  expect(read.join('')).toBe('012210');
});

test('a kept opening changes nothing, and neither does a job that was stopped', async () => {
  const [passes, sequence] = [await open(LLAMA), longSequence()];
  const first = await passes.relevance(sequence, GRADIENT);
  expect(passes.hasRead(sequence)).toBe(true);
  const stop = new AbortController();
  const other = { ...sequence, tokens: sequence.tokens.with(3, 0) };
  const stopped = passes.relevance(other, GRADIENT, {
    signal: stop.signal,
    onLayer: () => stop.abort(),
  });
  await expect(stopped).rejects.toThrow(/abort/i);
  expect(await passes.relevance(sequence, GRADIENT)).toEqual(first);
  expect((await passes.relevance(other, GRADIENT)).relevance).not.toEqual(first.relevance);
});
