// Tells a damaged model file by its outer shape, which for weights takes a few small reads.

import { INDEX_FILE } from '../tensor/webllm-files.ts';
import { isSoundIndex, type ModelFile } from './files.ts';

async function bytesAt(blob: Blob, offset: number, length: number): Promise<Uint8Array> {
  return new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
}

/** Far more fields than any ONNX file has at its top level. */
const MAX_FIELDS = 1000;
const GRAPH_FIELD = 7;

/** A protocol buffer is a row of numbers and of lengths with their bytes, which must end with the file. */
async function isOnnx(blob: Blob): Promise<boolean> {
  let [offset, graph] = [0, false];
  for (let field = 0; offset < blob.size && field < MAX_FIELDS; field++) {
    const head = await bytesAt(blob, offset, 20);
    let at = 0;
    const number = (): number => {
      let value = 0;
      for (let scale = 1; at < head.length; scale *= 128) {
        value += (head[at]! % 128) * scale;
        if (head[at++]! < 128) return value;
      }
      return NaN;
    };
    const [tag, value] = [number(), number()];
    if (tag % 8 !== 0 && tag % 8 !== 2) return false;
    graph ||= tag === 8 * GRAPH_FIELD + 2;
    offset += at + (tag % 8 === 2 ? value : 0);
  }
  return graph && offset === blob.size;
}

async function isSafetensors(blob: Blob): Promise<boolean> {
  const length = Number(new DataView((await bytesAt(blob, 0, 8)).buffer).getBigUint64(0, true));
  if (8 + length > blob.size) return false;
  const header = JSON.parse(await blob.slice(8, 8 + length).text()) as object;
  const ends = Object.values(header).map(
    (tensor: { data_offsets?: number[] }) => tensor.data_offsets?.[1] ?? 0,
  );
  return 8 + length + Math.max(...ends) === blob.size;
}

async function hasShape(name: string, blob: Blob): Promise<boolean> {
  if (name === INDEX_FILE) return isSoundIndex(await blob.text());
  if (name.endsWith('.json')) return typeof JSON.parse(await blob.text()) === 'object';
  if (name.endsWith('.onnx')) return isOnnx(blob);
  if (name.endsWith('.safetensors')) return isSafetensors(blob);
  return !name.endsWith('.wasm') || WebAssembly.validate(await blob.arrayBuffer());
}

/** What is wrong with the file, or null if nothing shows. */
export async function damageOf(
  { name, bytes }: Pick<ModelFile, 'name' | 'bytes'>,
  blob: Blob,
): Promise<string | null> {
  if (blob.size !== (bytes ?? blob.size)) return 'it has the wrong size';
  const sound = await hasShape(name, blob).catch(() => false);
  return sound ? null : `it is not a whole .${name.split('.').at(-1)} file`;
}
