// Gives each of the two test workers its own half of the cores, on Linux. A model starts a thread for
// every core that it may use, and threads that share a core spend much of their time spinning.

import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';

/** It checks WebAssembly's threads, and half of two cores would leave it none. */
const UNPINNED = /browser.site\.test\.ts$/;

const mask = /: (\w+)$/m.exec(spawnSync('taskset', ['-p', `${process.pid}`]).stdout ?? '')?.[1];
if (mask && !UNPINNED.test(expect.getState().testPath)) {
  const bits = [...BigInt(`0x${mask}`).toString(2)].reverse();
  const cores = [...bits.keys()].filter((core) => bits[core] === '1');
  const own = cores.filter((_, i) => i % 2 === process.env.VITEST_POOL_ID % 2);
  if (own.length > 0) spawnSync('taskset', ['-apc', own.join(), `${process.pid}`]);
}
