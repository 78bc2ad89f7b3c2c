// Keeps two processes from writing to one folder or file. A lock left by a killed process is taken over.

import { mkdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { Problem } from '../../core/errors.ts';
import { isAlive, onFile } from './files.ts';

const TOUCH_MS = 10_000;
/** On a shared disk, silence is the only sign that another machine's process has gone. */
const STALE_MS = 60_000;

async function holder(file: string): Promise<string | undefined> {
  const [pid = '', host, folder] = (await readFile(file, 'utf8').catch(() => '')).split('\n');
  const touched = (await stat(file).catch(() => null))?.mtimeMs ?? 0;
  // A copy of a folder holds a copy of its lock.
  const held =
    Date.now() - touched < STALE_MS &&
    (host === hostname()
      ? folder === path.dirname(file) && Number(pid) !== process.pid && isAlive(Number(pid))
      : Boolean(host));
  return held ? `process ${pid} on ${host}` : undefined;
}

/** Holds `place` while `use` runs. `lockFile` is where the lock is kept. */
export async function whileLocked<T>(
  place: string,
  lockFile: string,
  use: () => Promise<T>,
): Promise<T> {
  const file = path.resolve(lockFile);
  await onFile('write', place, () => mkdir(path.dirname(file), { recursive: true }));
  const mine = [process.pid, hostname(), path.dirname(file)].join('\n');
  await onFile('write', file, async () => {
    try {
      await writeFile(file, mine, { flag: 'wx' });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      const other = await holder(file);
      if (!other) return writeFile(file, mine);
      throw new Problem(
        'input',
        `${place} is being written by ${other}. Wait for it, or give each run its own --out.`,
      );
    }
  });
  const touch = (): void => void utimes(file, new Date(), new Date()).catch(() => undefined);
  const timer = setInterval(touch, TOUCH_MS).unref();
  return use().finally(() => {
    clearInterval(timer);
    return rm(file, { force: true });
  });
}
