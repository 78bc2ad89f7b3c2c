// Finds the browsers that tests and benchmarks drive.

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

function findProgram(
  chosen: string | undefined,
  names: string[],
  onMac: string,
): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return [chosen, ...candidates, onMac].find((file) => file && existsSync(file));
}

/** FIREFOX_PATH, or a Firefox on the PATH. */
export function findFirefox(): string | undefined {
  return findProgram(
    process.env.FIREFOX_PATH,
    ['firefox-esr', 'firefox'],
    '/Applications/Firefox.app/Contents/MacOS/firefox',
  );
}

/** CHROME_PATH, or a Chromium on the PATH; failing those, Playwright looks for an installed Chrome. */
export function browserOptions(): LaunchOptions {
  const executablePath = findProgram(
    process.env.CHROME_PATH,
    NAMES,
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
  );
  return { args: QUIET, ...(executablePath ? { executablePath } : { channel: 'chrome' }) };
}
