// Node's file system, with writes that are all or nothing and errors that people can act on.

import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import {
  appendFile,
  mkdir,
  readdir,
  rename,
  rm,
  stat,
  truncate,
  writeFile,
  type FileHandle,
} from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import path from 'node:path';
import { Problem } from '../../core/errors.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist. Check the path',
  ENOTDIR: 'part of the path is a file, not a folder. Check the path',
  EEXIST: 'part of the path is a file, not a folder. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'permission was denied. Check who owns it',
  EPERM: 'permission was denied. Check who owns it',
  EROFS: 'the disk is read-only. Choose another folder',
  ENOSPC: 'the disk is full. Free some space and try again',
};

/** Runs a file operation; an everyday failure becomes a Problem that names the file. */
export async function onFile<T>(verb: string, file: string, act: () => Promise<T>): Promise<T> {
  try {
    return await act();
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause ? new Problem('input', `Cannot ${verb} ${file}: ${cause}.`) : error;
  }
}

export function bytesOf(file: string): AsyncIterable<Buffer> {
  return createReadStream(file, { highWaterMark: 1 << 20 });
}

const ABANDONED_MS = 10 * 60_000;

/** `FILE.MACHINE-PROCESS.RANDOM.partial`. Earlier releases named no machine or process. */
const PARTIAL = /^(.+?)(?:\.([\da-f]{8})-(\d+))?\.[\da-f-]{36}\.partial$/;
const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);

export function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * A process that was killed while writing leaves its unfinished copy, which may be large. This
 * removes those of the files that `isOurs` picks. With `unnamed`, so go those that name no process.
 */
export async function removeAbandoned(
  folder: string,
  isOurs: (file: string) => boolean,
  unnamed = false,
): Promise<void> {
  for (const name of await readdir(folder)) {
    const [, file, machine, pid] = PARTIAL.exec(name) ?? [];
    if (!file || !isOurs(file)) continue;
    const partial = path.join(folder, name);
    const idle = Date.now() - ((await stat(partial).catch(() => null))?.mtimeMs ?? 0);
    const gone = machine === MACHINE ? !isAlive(Number(pid)) : !machine && unnamed;
    if (gone || idle > ABANDONED_MS) await rm(partial, { force: true });
  }
}

export function writeWhole(
  file: string,
  data: Uint8Array | Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<void> {
  return onFile('write', file, async () => {
    await mkdir(path.dirname(file), { recursive: true });
    await removeAbandoned(path.dirname(file), (name) => name === path.basename(file));
    const partial = `${file}.${MACHINE}-${process.pid}.${randomUUID()}.partial`;
    try {
      await writeFile(partial, data);
      await rename(partial, file);
    } finally {
      await rm(partial, { force: true });
    }
  });
}

/** Where downloads and other things that can be made again are kept between runs. */
export function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return path.join(XDG_CACHE_HOME || LOCALAPPDATA || path.join(homedir(), '.cache'), 'citeloop');
}

/** In a buffer of their own, and fewer than `length` at the end of the file. */
export async function readPart(
  handle: FileHandle,
  offset: number,
  length: number,
): Promise<Uint8Array> {
  const { buffer, bytesRead } = await handle.read(new Uint8Array(length), 0, length, offset);
  return buffer.subarray(0, bytesRead);
}

/** Cuts a torn last line off, and ends a whole one, so that the next entry starts on its own line. */
export async function mendLog(file: string, wholeLines = Infinity): Promise<void> {
  let [size, end, lines] = [0, 0, 0];
  for await (const chunk of bytesOf(file)) {
    for (let at = -1; lines < wholeLines && (at = chunk.indexOf('\n', at + 1)) >= 0; lines++) {
      end = size + at + 1;
    }
    size += chunk.length;
  }
  if (end < size) await (wholeLines < Infinity ? truncate(file, end) : appendFile(file, '\n'));
}
