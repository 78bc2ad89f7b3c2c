// Builds a model's ONNX file in a worker, with the command line's exporter, and so to the very same bytes.

import { messageOf, Problem } from '../../core/errors.ts';
import type { Precision } from '../../tensor/layers.ts';
import { openSafetensors, type ReadBytes } from '../../tensor/safetensors.ts';
import { ONNX_FILES, WEIGHTS_FILE, type OnnxModel } from '../catalogue.ts';
import { toGraph } from '../convert/convert.ts';
import { damaged, type OnProgress } from '../download.ts';
import { hostedFile } from '../files.ts';
import { Originals } from './originals.ts';
import { deleteModel, store, storedFile } from './store.ts';

/** The build reports its progress this many times. */
const STEPS = 100;

async function convert(
  model: OnnxModel,
  precision: Precision,
  onProgress: OnProgress,
): Promise<Blob> {
  const originals = new Originals(model);
  const [read, { offset: total }] = [await originals.reader(), await originals.bookmark()];
  let [loaded, reported] = [0, -Infinity];
  const counted: ReadBytes = (offset, length) => {
    if (loaded - reported > total / STEPS)
      onProgress({ stage: 'convert', loaded: Math.min(total, (reported = loaded)), total });
    loaded += length;
    return read(offset, length);
  };
  const config: unknown = await (await storedFile(model.id, 'config.json'))?.json();
  const graph = await toGraph(config, await openSafetensors(counted), precision);
  return new Blob(graph.parts() as Uint8Array<ArrayBuffer>[]);
}

/** The original weights must be stored whole. They are deleted once the result is stored. */
export async function build(
  model: OnnxModel,
  precision: Precision,
  onProgress: OnProgress,
): Promise<void> {
  const result = await convert(model, precision, onProgress).catch(async (error: unknown) => {
    if (!(error instanceof Problem))
      throw new Problem(
        'device',
        `${model.name} could not be built (${messageOf(error)}). Close other tabs and try again; the download is kept.`,
      );
    await deleteModel(model);
    throw damaged(hostedFile(model, WEIGHTS_FILE).path, 'it is not the weights of this model');
  });
  const file = hostedFile(model, ONNX_FILES[precision]);
  const saved = await store(model, file, result);
  await new Originals(model).clear();
  // There may be room now.
  if (!saved) await store(model, file, result);
}
