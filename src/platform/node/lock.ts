// Keeps two processes from writing to one folder or file. A lock left by a killed process is taken over.

import { readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { Problem } from '../../core/errors.ts';
import { onFile } from './files.ts';

const TOUCH_MS = 10_000;
/** On a shared disk, silence is the only sign that another machine's process has gone. */
const STALE_MS = 60_000;

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function holder(file: string): Promise<string | undefined> {
  const [pid = '', host, folder] = (await readFile(file, 'utf8').catch(() => '')).split('\n');
  const touched = (await stat(file).catch(() => null))?.mtimeMs ?? 0;
  // A copy of a folder holds a copy of its lock.
  const held =
    Date.now() - touched < STALE_MS &&
    (host === hostname() ? folder === path.dirname(file) && isAlive(Number(pid)) : Boolean(host));
  return held ? `process ${pid} on ${host}` : undefined;
}

/** Returns the function that lets go. */
async function lock(place: string, file: string): Promise<() => Promise<void>> {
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
  return () => {
    clearInterval(timer);
    return rm(file, { force: true });
  };
}

export function lockFolder(folder: string): ReturnType<typeof lock> {
  return lock(folder, path.resolve(folder, '.lock'));
}

export function lockFile(file: string): ReturnType<typeof lock> {
  return lock(file, path.resolve(`${file}.lock`));
}
