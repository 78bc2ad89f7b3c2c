// Finds the Chromium that tests and benchmarks drive.

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { LaunchOptions } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** CHROME_PATH, or a Chromium on the PATH; failing those, Playwright looks for an installed Chrome. */
export function browserOptions(): LaunchOptions {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const executablePath = [
    process.env.CHROME_PATH,
    ...candidates,
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ].find((file) => file && existsSync(file));
  return { args: QUIET, ...(executablePath ? { executablePath } : { channel: 'chrome' }) };
}
