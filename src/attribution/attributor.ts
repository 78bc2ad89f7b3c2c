// The attributor port, on any folder of weights and any ONNX runtime.

import { messageOf, Problem } from '../core/errors.ts';
import type { Attribution, AttributionRequest, Attributor, Headway } from '../core/ports.ts';
import { queue } from '../core/waiting.ts';
import type { Prediction } from './engine/head.ts';
import type { Watcher } from './engine/layer.ts';
import { measurePace, schedule, type Pace } from './engine/pace.ts';
import { Passes } from './engine/passes.ts';
import { GRADIENT } from './engine/rules.ts';
import { Runner, type Runtime } from './engine/runner.ts';
import { layOut, type Layout } from './layout.ts';
import { ablationScores, logProbability, RECIPES, relevanceScores } from './scores.ts';
import { openEncoder } from './tokenizer.ts';
import { openCheckpoint } from './weights/checkpoint.ts';
import type { Folder } from './weights/folder.ts';

export const MAX_TOKENS = 8192;

/**
 * The least mean log-probability of an answer's tokens. A model finds its own words likely, and
 * another's far likelier than chance (about -11), unless its weights were misread.
 */
const PLAUSIBLE = { own: -2.5, other: -9.5 };

export interface Subject {
  id: string;
  standIn: boolean;
  folder: Folder;
}

async function score(
  passes: Passes,
  layout: Layout,
  { method }: AttributionRequest,
  watcher: Watcher,
): Promise<{ predictions: Prediction[][]; sentences: Attribution['sentences'] }> {
  if (method === 'ablation') {
    const { predictions, without } = await passes.ablations(layout, layout.passages, watcher);
    const sentences = predictions.map((whole, i) =>
      ablationScores(
        whole,
        without.map((cut) => cut[i]!),
      ),
    );
    return { predictions, sentences };
  }
  const rules = method === 'attnlrp' ? (await import('./engine/attnlrp.ts')).ATTNLRP : GRADIENT;
  const { predictions, relevance } = await passes.relevance(layout, rules, watcher);
  return {
    predictions,
    sentences: relevance.map((r) => relevanceScores(layout, r, RECIPES[method])),
  };
}

/** Call the result after each step. The time left leans more on the clock as the job goes on. */
function tracker(steps: readonly number[], report?: (headway: Headway) => void): () => void {
  const planned = steps.reduce((a, b) => a + b, 0);
  const began = performance.now();
  let [step, spent] = [0, 0];
  report?.({ done: 0, msLeft: planned });
  return () => {
    spent += steps[step++] ?? 0;
    const doubt = planned / 10;
    const slowness = (performance.now() - began + doubt) / (spent + doubt);
    report?.({
      done: Math.min(1, spent / planned),
      msLeft: Math.max(0, planned - spent) * slowness,
    });
  };
}

/**
 * @example
 * const attributor = await openAttributor({ id, standIn: false, folder }, await nativeRuntime());
 * const { sentences } = await attributor.attribute({ ...answer, method: 'gradient' });
 * sentences[0].passages; // [0.4, 31.2, 0.9]
 */
export async function openAttributor(
  { id, standIn, folder }: Subject,
  runtime: Runtime,
): Promise<Attributor> {
  const checkpoint = await openCheckpoint(folder);
  const encoder = await openEncoder(folder, checkpoint);
  const passes = new Passes(checkpoint, new Runner(runtime));
  const limit = Math.min(MAX_TOKENS, checkpoint.model.positions);
  let pace: Pace | undefined;

  const plan = async (request: AttributionRequest): Promise<[Layout, number[]] | null> => {
    if (request.passages.length === 0 || request.sentences.length === 0) return null;
    const layout = layOut(request, encoder, limit);
    pace ??= await measurePace(passes);
    const cuts = request.method === 'ablation' ? layout.passages : undefined;
    return [layout, schedule(passes, pace, layout, cuts)];
  };

  // The runner holds one layer, so jobs take turns.
  const queued = queue();
  const inTurn = <T>(job: () => Promise<T>, signal?: AbortSignal): Promise<T> =>
    queued(async () => {
      try {
        signal?.throwIfAborted();
        return await job();
      } catch (error) {
        if (error instanceof Problem || signal?.aborted) throw error;
        throw new Problem(
          'device',
          `Looking into ${id} failed (${messageOf(error)}), most likely for lack of memory. ` +
            'Try again, or choose a smaller model to look into.',
        );
      } finally {
        passes.runner.release();
      }
    });

  return {
    id,
    standIn,

    estimate: (request) =>
      inTurn(async () => (await plan(request))?.[1].reduce((a, b) => a + b, 0) ?? 0),

    attribute: (request, { onProgress, signal } = {}) =>
      inTurn(async () => {
        const about = { method: request.method, model: id, runtime: runtime.name, standIn };
        const [layout, steps = []] = (await plan(request)) ?? [];
        if (!layout) {
          const sentences = request.sentences.map(() => ({ passages: [], words: [] }));
          return { ...about, logProbability: 0, plausible: true, words: [], sentences };
        }
        const onLayer = tracker(steps, onProgress);
        const { predictions, sentences } = await score(passes, layout, request, {
          signal,
          onLayer,
        });
        const mean = logProbability(predictions.flat()) / predictions.flat().length;
        if (![mean, ...sentences.flatMap((s) => s.passages)].every(Number.isFinite)) {
          throw new Problem(
            'model',
            `${id} gave numbers that are not finite, so its files are damaged. Delete it and fetch it again.`,
          );
        }
        const plausible = mean >= (request.verbatim && !standIn ? PLAUSIBLE.own : PLAUSIBLE.other);
        const mapped = plausible && request.method !== 'ablation';
        return {
          ...about,
          logProbability: mean,
          plausible,
          words: mapped
            ? layout.words.map(({ passage, part, start, end }) => ({ passage, part, start, end }))
            : [],
          sentences: sentences.map(({ passages, words }) => ({
            passages,
            words: mapped ? words : [],
          })),
        };
      }, signal),
  };
}
