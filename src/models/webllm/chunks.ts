// Decides how this GPU reads long prompts. WebLLM reads them in chunks, each one piece of work for
// the GPU. A chunk that takes too long gets the GPU reset, so a slow one needs smaller chunks. But on
// some GPUs, joining chunks gives wrong tokens, so the device itself is asked whether it does.

import { Problem } from '../../core/errors.ts';
import type { Choice, GenerationRequest, LanguageModel } from '../../core/ports.ts';
import type { WebLlmModel } from '../catalogue.ts';
import { gpuFailed } from '../gpu.ts';
import { SAFE_MS, warmUp, type ChunkCheck, type LocalModel } from '../speed.ts';
import type { Pipeline } from './pipeline.ts';

const SMALLEST_CHUNK = 16;
/** In log-probability: a token may be up to 28% more or less likely, to allow for 16-bit rounding. */
const TOLERANCE = 0.25;
/** Tokens that are less likely than this share of the likeliest are mostly rounding. */
const LIKELY = 1 / 20;

/** A token that the other list lacks is there no likelier than its last. */
function gapBetween(one: Choice[], other: Choice[]): number {
  const gaps = one
    .filter(({ probability }) => probability >= LIKELY * one[0]!.probability)
    .map(({ text, probability }) => {
      const twins = other.filter((choice) => choice.text === text);
      if (twins.length === 0) return Math.log(probability / (other.at(-1)?.probability ?? 0));
      return Math.min(...twins.map((twin) => Math.abs(Math.log(probability / twin.probability))));
    });
  return Math.max(0, ...gaps);
}

/** Reads one prompt whole and in two chunks, and compares the next token's probabilities. */
async function compareChunks(
  writer: LanguageModel,
  pipeline: Pipeline,
  model: WebLlmModel,
  request: GenerationRequest,
): Promise<ChunkCheck> {
  const { chunk, oneChunkOnly } = pipeline;
  const nextToken = async (size: number): Promise<Choice[]> => {
    Object.assign(pipeline, { chunk: size, oneChunkOnly: false });
    const { tokens } = await writer.generate(
      { ...request, probabilities: true },
      { onText: () => undefined },
    );
    return tokens?.[0]?.likeliest ?? [];
  };
  try {
    const whole = await nextToken(pipeline.fullChunk);
    if (!whole[0]?.probability) throw gpuFailed(model, 'it computes no probabilities');
    const split = await nextToken(Math.ceil(pipeline.countTokens(request.prompt!) / 2));
    const gap = Math.max(gapBetween(whole, split), gapBetween(split, whole));
    return { agree: gap <= TOLERANCE, gap };
  } finally {
    Object.assign(pipeline, { chunk, oneChunkOnly });
  }
}

/** Warms the model up, and sets its chunks to suit this GPU. `known` is what an earlier comparison found. */
export async function fitToGpu(
  writer: LanguageModel,
  pipeline: Pipeline,
  model: WebLlmModel,
  known?: boolean,
): Promise<LocalModel> {
  const { speed, longest } = await warmUp(writer);
  const compare = (): Promise<ChunkCheck> => compareChunks(writer, pipeline, model, longest);
  const chunksAgree = known ?? (await compare()).agree;
  const fitted = { ...writer, measured: { speed, chunksAgree }, compareChunks: compare };

  const safeTokens = (speed.reads * SAFE_MS) / 1000;
  if (chunksAgree) {
    pipeline.chunk = Math.max(SMALLEST_CHUNK, 2 ** Math.floor(Math.log2(safeTokens)));
    return fitted;
  }
  if (safeTokens < pipeline.fullChunk) {
    throw new Problem(
      'device',
      `This GPU gives ${model.name} wrong results when it reads a prompt in parts, and is too slow ` +
        'to read one whole. Choose a model that runs on the processor.',
      'model',
    );
  }
  pipeline.oneChunkOnly = true;
  // Strategies keep a third of the context for replies, which leaves one chunk for the prompt.
  return { ...fitted, contextTokens: Math.min(writer.contextTokens, 1.5 * pipeline.fullChunk) };
}
