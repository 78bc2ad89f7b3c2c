// The small profile's real models, in Node.

import { beforeAll, describe, expect, test } from 'vitest';
import { readAnswer } from '../../src/core/text/answer.ts';
import { checkSentences } from '../../src/core/verify/verdicts.ts';
import { CHAT_MODELS, findModel, PROFILES } from '../../src/models/catalogue.ts';
import { givesKnownAnswers } from '../../src/models/known-answers.ts';
import { defaultModelFolder, ensureModel } from '../../src/models/node/folder.ts';
import { loadEmbedder } from '../../src/models/node/load.ts';
import { selfTest } from '../../src/models/self-test.ts';
import { loadModel, loadVerifier } from '../../src/node.ts';
import { fixture, jsonLines, scratch } from '../support/files.ts';
import { reply, scripted } from '../support/models.ts';

const options = { folder: defaultModelFolder() };
const chatRow = findModel(CHAT_MODELS, PROFILES.small.chat);
const pytorch = JSON.parse(fixture('pytorch.json'));
let model, verifier;

beforeAll(async () => {
  model = await loadModel(PROFILES.small.chat);
  verifier = await loadVerifier(PROFILES.small.verifier);
});

test('the package’s loadModel gives the model that is named, and says why it cannot give another', async () => {
  expect(model).toMatchObject({ id: chatRow.id, contextTokens: 2048, passages: 3 });
  await expect(loadModel('Qwen3-4B')).rejects.toThrow(/only in a browser.*openEndpoint/);
  await expect(loadModel('gpt')).rejects.toThrow(/Choose one of: .*SmolLM2-360M/);
  const stopped = loadModel(chatRow.id, { folder: scratch(), signal: AbortSignal.abort() });
  await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
});

describe('the language model', () => {
  const QUESTION = 'What is the capital of France? Answer in one sentence.';

  test('streams an answer and counts its tokens', async () => {
    const result = await reply(model, QUESTION);
    expect(result).toMatchObject({ finish: 'stop', text: expect.stringContaining('Paris') });
    expect(result.pieces.length).toBeGreaterThan(3);
    expect(result.promptTokens).toBe(
      await model.countTokens([{ role: 'user', content: QUESTION }]),
    );
  });

  test('gives the same answer after Stop and after another prompt', async () => {
    const { text } = await reply(model, QUESTION);
    const stopped = await reply(model, 'Describe the sea.', { stopAfter: 3 });
    expect(stopped).toMatchObject({ finish: 'aborted', completionTokens: 3 });
    expect((await reply(model, QUESTION)).text).toBe(text);
  });

  test('samples by its seed, and says when it ran out of length', async () => {
    const story = (seed: number) =>
      reply(model, 'Tell a story.', { seed, temperature: 1.2, maxTokens: 12 });
    const [a, b, again] = await Promise.all([story(1), story(2), story(1)]);
    expect(a).toMatchObject({ finish: 'length', completionTokens: 12, text: again.text });
    expect(b.text).not.toBe(a.text);
  });

  test('passes the check that a published file must pass, and one that writes nonsense does not', async () => {
    expect(await givesKnownAnswers(model)).toBe(true);
    expect(await givesKnownAnswers(scripted(['I cannot say.', 'Green.', 'Marigold.']).model)).toBe(
      true,
    );
    expect(await givesKnownAnswers(scripted(['Cold.', 'the the the', '']).model)).toBe(false);
  });

  test('refuses a prompt longer than its context', async () => {
    await expect(reply(model, 'word '.repeat(3000))).rejects.toMatchObject({ kind: 'context' });
  });

  // Told that it is on a GPU, it keeps its cache as it does for a published export.
  test.each([false, true])('as exported, gives PyTorch’s probabilities (%s)', async (onGpu) => {
    const { cacheFor } = await import('../../src/models/onnx/caches.ts');
    const { AutoModelForCausalLM, AutoTokenizer, softmax } =
      await import('@huggingface/transformers');
    const { Decoder } = await import('../../src/models/onnx/decoder.ts');
    const directory = await ensureModel(chatRow, 'q8', options);
    const tokenizer = await AutoTokenizer.from_pretrained(directory);
    const decoder = new Decoder(
      cacheFor(await AutoModelForCausalLM.from_pretrained(directory, { dtype: 'q8' }), onGpu),
    );
    for (const { prompt, tokens, probabilities } of pytorch.chat) {
      // A wrong turn first, which the cache has to take back.
      await decoder.start([...tokenizer.encode(prompt).slice(0, 70), 100, 200]);
      const ours = softmax(await decoder.start(tokenizer.encode(prompt)));
      tokens.forEach((token, i) =>
        expect(Math.abs(ours[token] - probabilities[i])).toBeLessThan(0.08),
      );
    }
  });
});

describe('the verifier', () => {
  test('as exported, gives PyTorch’s probabilities', async () => {
    const judgements = await verifier.judge(pytorch.verifier);
    pytorch.verifier.forEach(({ logits }, i) => {
      const [contradiction, support, neutral] = logits.map(Math.exp);
      const sum = contradiction + support + neutral;
      expect(judgements[i].support).toBeCloseTo(support / sum, 1);
      expect(judgements[i].contradiction).toBeCloseTo(contradiction / sum, 1);
    });
  });

  test('tells near misses from true claims', async () => {
    const rows = jsonLines(fixture('claims.jsonl'));
    let right = 0;
    for (const { passage, claim, supported } of rows) {
      const sources = [{ title: '', text: passage }];
      const [{ verdict }] = await checkSentences(
        [{ text: claim, citations: [1] }],
        sources,
        verifier,
      );
      right += Number((verdict === 'supported') === supported);
    }
    expect(right / rows.length).toBeGreaterThan(0.8);
  });

  test('reads a sentence that opens with a pronoun as being about the one before', async () => {
    const text =
      'The Velmar bridge opened in 1974. The Kesh tower is made of brick and opened in 1990.';
    const verdictOf = async (year: number) => {
      const answer = readAnswer(
        `The Kesh tower is made of brick [1]. It opened in ${year} [1].`,
        1,
      );
      return (await checkSentences(answer, [{ title: '', text }], verifier))[1].verdict;
    };
    expect(await verdictOf(1990)).toBe('supported');
    expect(await verdictOf(1974)).not.toBe('supported');
  });

  test('still reads the claim after a passage far longer than its window', async () => {
    const evidence = `${'Visitors often walk along the shore in summer. '.repeat(110)}The bridge opened in 1974.`;
    const claims = ['The bridge opened in 1974.', 'The bridge was never opened.'];
    const [right, wrong] = await verifier.judge(claims.map((claim) => ({ evidence, claim })));
    expect(right.support).toBeGreaterThan(verifier.threshold);
    expect(wrong.support).toBeLessThan(verifier.threshold);
  });
});

test('the embedder puts like meanings together', async () => {
  const [query, near, far] = await (
    await loadEmbedder(options)
  ).embed([
    'What money is used there?',
    'The currency is the peso.',
    'The terrain is mountainous.',
  ]);
  const cosine = (other) => query.reduce((sum, value, i) => sum + value * other[i], 0);
  expect(cosine(near)).toBeGreaterThan(cosine(far) + 0.2);
});

test('the self-test passes', async () => {
  const outcomes = [];
  for await (const outcome of selfTest({ model, verifier, signal: new AbortController().signal }))
    outcomes.push(outcome);
  expect(outcomes).toMatchObject(
    ['Stop', 'Writing', 'Label probabilities', 'Checking'].map((name) => ({ name, passed: true })),
  );
});
