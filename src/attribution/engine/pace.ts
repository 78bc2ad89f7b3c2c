// How long a job will take on this device, from the arithmetic in it and a short trial.

import type { Span } from '../../core/text/sentences.ts';
import { layerTensors, type Architecture } from '../weights/architecture.ts';
import { Rotary, sweep } from './layer.ts';
import { batches, PER_SWEEP, type Passes, type Sequence } from './passes.ts';

export interface Pace {
  /** To bring one layer's weights in. */
  loadMs: number;
  /** Multiplications a millisecond. */
  speed: number;
}

const TRIAL = { rows: 128, layers: 4 };
/** Beside a forward pass: recomputing one for the way back, and each sentence's gradient. */
const BACK = { shared: 0.85, sentence: 1.2 };
/** Attention does more than multiply, so its multiplications count for more. */
const ATTENTION_WEIGHT = 2;

function layerSize(model: Architecture): number {
  return Object.values(layerTensors(model)).reduce((n, [a = 0, b = 0]) => n + a * b, 0);
}

/** One layer's multiplications for the positions from `start` to `end`. */
function work(model: Architecture, start: number, end: number): number {
  const attention = model.heads * model.headSize * (start + end);
  return (end - start) * (layerSize(model) + ATTENTION_WEIGHT * attention);
}

/** The first layer of the trial pays for compiling, and is not counted. */
export async function measurePace({ checkpoint, runner }: Passes): Promise<Pace> {
  const { model } = checkpoint;
  const rows = new Float32Array(TRIAL.rows * model.width).map((_, i) => Math.sin(i));
  const x = { start: 0, rows };
  const job = { checkpoint, runner, rotary: new Rotary(model, TRIAL.rows) };
  const [loads, runs] = [[], []] as [number[], number[]];
  let began = performance.now();
  for await (const [index, layer] of sweep(job, 'up')) {
    const loaded = performance.now();
    await layer.forward(x, await layer.past(x));
    loads.push(loaded - began);
    runs.push((began = performance.now()) - loaded);
    if (index + 1 === TRIAL.layers) break;
  }
  const quickest = Math.max(1e-3, Math.min(...runs));
  return { loadMs: Math.min(...loads), speed: work(model, 0, TRIAL.rows) / quickest };
}

/** The milliseconds of each layer of each sweep, in order. With `cuts`, for an ablation. */
export function schedule(
  passes: Passes,
  { loadMs, speed }: Pace,
  sequence: Sequence,
  cuts?: readonly Span[],
): number[] {
  const { model } = passes.checkpoint;
  const { opening, sentences } = sequence;
  const end = sentences.at(-1)!.end;
  const forward = work(model, opening, end);
  const sweeps = cuts
    ? batches(cuts, PER_SWEEP.cuts).map((some) =>
        some.reduce((sum, cut) => sum + work(model, cut.start, end - cut.end + cut.start), forward),
      )
    : [
        forward,
        ...batches(sentences, PER_SWEEP.sentences).map(
          (some) =>
            work(model, opening, some.at(-1)!.end) * (BACK.shared + BACK.sentence * some.length),
        ),
      ];
  if (!passes.hasRead(sequence)) sweeps[0]! += work(model, 0, opening);
  // The output head's weights are read once, and that time is spread over the layers.
  const load =
    loadMs * (1 + (model.vocabulary * model.width) / layerSize(model) / model.layers / 2);
  return sweeps.flatMap((sum) => Array<number>(model.layers).fill(load + sum / speed));
}
