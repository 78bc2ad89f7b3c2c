// Where a browser gets a model from.

import { isBuilt, type Model, type OnnxModel } from '../catalogue.ts';
import type { Mirrors } from '../files.ts';

export interface Origin extends Mirrors {
  /** The address of a folder laid out like the command line's, or null for the model's publisher. */
  folder: string | null;
  bytes: number;
  /** Files that the visitor picked, by their path in such a folder. They come before any address. */
  picked?: Record<string, Blob>;
  sums?: Record<string, string>;
  /** Whether the publisher is out of bounds. */
  closed?: boolean;
}

/** Whether the tab makes the model's ONNX file itself, from the publisher's original weights. */
export function buildsInTab(model: Model, { folder, picked, closed }: Origin): model is OnnxModel {
  return isBuilt(model) && !folder && !picked && !closed;
}
