// A small fitted network: dense layers with ReLU between them, and one output.

import { base64 } from '@scure/base';
import { toFloat32 } from '../../tensor/floats.ts';

/** `weights` are 16-bit floats in base64, a row for each output. */
export interface StoredLayer {
  weights: string;
  bias: number[];
}

/** Its input may come in parts. It gives a logit. */
export type Network = (...parts: ArrayLike<number>[]) => number;

export function openNetwork(stored: readonly StoredLayer[]): Network {
  const layers = stored.map(({ weights, bias }) => ({
    bias,
    weights: toFloat32({ bytes: base64.decode(weights), type: 'F16' }),
  }));
  return (...parts) => {
    let values = parts;
    for (const [depth, { weights, bias }] of layers.entries()) {
      let at = 0;
      const sums = bias.map((sum) => {
        for (const part of values)
          for (let i = 0; i < part.length; i++) sum += weights[at++]! * part[i]!;
        return depth < layers.length - 1 ? Math.max(0, sum) : sum;
      });
      if (at !== weights.length)
        throw new Error('These heads were fitted to other inputs. Fit them again.');
      values = [sums];
    }
    return values[0]![0]!;
  };
}
