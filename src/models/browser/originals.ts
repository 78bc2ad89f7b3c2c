// A model's original weights while they wait to be converted. They are stored in pieces as they
// arrive, so that Stop or a reload loses one piece at most, and no piece is too large to hold.

import type { ReadBytes } from '../../tensor/safetensors.ts';
import { supportFiles, WEIGHTS_FILE, type Model, type OnnxModel } from '../catalogue.ts';
import type { Bookmark } from '../download.ts';
import { find, keysIn, put, remove } from './cache.ts';
import { CACHE, keyOf, storedFile } from './store.ts';

const PIECE_BYTES = 8 * 2 ** 20;

/** All of this is written in the piece's key, so a list of keys says how far a download has got. */
interface Piece {
  key: string;
  from: number;
  to: number;
  version: string;
  last: boolean;
}

export class Originals {
  readonly #prefix: string;

  constructor({ id }: Model) {
    this.#prefix = `${keyOf(id, WEIGHTS_FILE)}?`;
  }

  async #keys(): Promise<string[]> {
    return (await keysIn(CACHE)).filter((key) => key.startsWith(this.#prefix));
  }

  /** From the start of the file to the first gap. */
  async #pieces(): Promise<Piece[]> {
    const all = (await this.#keys()).map((key): Piece => {
      const { from, to, version = '', last } = Object.fromEntries(new URL(key).searchParams);
      return { key, from: Number(from), to: Number(to), version, last: last === 'true' };
    });
    const row: Piece[] = [];
    for (const piece of all.sort((a, b) => a.from - b.from))
      if (piece.from === (row.at(-1)?.to ?? 0)) row.push(piece);
    return row;
  }

  async bookmark(): Promise<Bookmark & { whole: boolean }> {
    const { to = 0, version = '', last = false } = (await this.#pieces()).at(-1) ?? {};
    return { offset: version || last ? to : 0, version, whole: last };
  }

  /** Stores the file from `start` on, in place of whatever was there. */
  async write(body: ReadableStream<Uint8Array>, { offset, version }: Bookmark): Promise<void> {
    await this.clear(offset);
    const buffer = new Uint8Array(PIECE_BYTES);
    let [from, filled] = [offset, 0];
    const save = async (last: boolean): Promise<void> => {
      const about = { from: `${from}`, to: `${from + filled}`, version, last: `${last}` };
      await put(
        CACHE,
        this.#prefix + new URLSearchParams(about),
        new Blob([buffer.subarray(0, filled)]),
      );
      [from, filled] = [from + filled, 0];
    };
    const reader = body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      for (let rest = read.value; rest.length > 0;) {
        if (filled === PIECE_BYTES) await save(false);
        const part = rest.subarray(0, PIECE_BYTES - filled);
        buffer.set(part, filled);
        filled += part.length;
        rest = rest.subarray(part.length);
      }
    }
    await save(true);
  }

  async reader(): Promise<ReadBytes> {
    const pieces = await this.#pieces();
    // Some browsers copy a stored file to hand it out, so only the latest piece stays open.
    let open: { key: string; content?: Blob } | undefined;
    return async (offset, length) => {
      const parts: Blob[] = [];
      for (const { key, from, to } of pieces) {
        if (to <= offset || from >= offset + length) continue;
        if (open?.key !== key) open = { key, content: await (await find(CACHE, key))?.blob() };
        if (!open.content) break;
        parts.push(open.content.slice(Math.max(0, offset - from), offset + length - from));
      }
      return new Uint8Array(await new Blob(parts).arrayBuffer());
    };
  }

  /** Removes all but the pieces that lead up to `offset`. */
  async clear(offset = 0): Promise<void> {
    const kept = (await this.#pieces()).filter(({ to }) => to <= offset).map(({ key }) => key);
    for (const key of await this.#keys()) if (!kept.includes(key)) await remove(CACHE, key);
  }
}

/** How much of a model's download has come, while the model is not yet built. Infinity if all of it has. */
export async function bytesFetched(model: OnnxModel): Promise<number> {
  const { offset, whole } = await new Originals(model).bookmark();
  if (whole || offset === 0) return whole ? Infinity : 0;
  const beside = await Promise.all(
    supportFiles(model).map(async (name) => (await storedFile(model.id, name))?.blob()),
  );
  return beside.reduce((sum, file) => sum + (file?.size ?? 0), offset);
}
