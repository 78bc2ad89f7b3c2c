// Writes a kit. A file that is there and whole is left alone, so writing again resumes, mends or adds.

import { existsSync } from 'node:fs';
import { chmod, mkdir, readdir, readFile, rm, stat, statfs } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../core/errors.ts';
import { formatBytes } from '../../core/text/units.ts';
import type { Listing } from '../../models/listing.ts';
import { readyIn } from '../../models/node/stock.ts';
import { bytesOf, onFile, writeWhole } from '../../platform/node/files.ts';
import { ASSETS } from '../site/headers.ts';
import { STARTERS } from './starters.ts';
import {
  MANIFEST,
  readManifest,
  readSums,
  sha256Of,
  SUMS,
  writeSums,
  type Manifest,
  type Sums,
} from './verify.ts';

export const MODEL_FOLDER = 'models/';
const LISTING = `${MODEL_FOLDER}index.json`;
const EXECUTABLE = /^(?:start\.(?:sh|command)|runtime\/node)$/;

export interface Contents {
  release: string;
  /** The built site. */
  site: string;
  /** Every other file to copy: where it is, by its place in the kit. */
  files: Map<string, string>;
  collections: Manifest['collections'];
}

/** The kit that is in the folder, if any. Throws if something else is. */
export async function kitIn(out: string): Promise<Manifest | undefined> {
  if (existsSync(path.join(out, MANIFEST))) return readManifest(out);
  const names = existsSync(out) ? await onFile('read', out, () => readdir(out)) : [];
  const [other] = names.filter(
    (name) => !/^(?:\.|System Volume Information|lost\+found|kit\.json\.)/.test(name),
  );
  if (!other) return undefined;
  throw new Problem(
    'input',
    `${out} holds ${other}, and is not a kit. Name a new or empty folder.`,
  );
}

async function filesUnder(folder: string): Promise<string[]> {
  const files: string[] = [];
  for (const name of await readdir(folder, { recursive: true }))
    if ((await stat(path.join(folder, name))).isFile()) files.push(name.split(path.sep).join('/'));
  return files;
}

async function checkRoom(out: string, files: Map<string, string>): Promise<void> {
  let needed = 0;
  for (const [place, source] of files) {
    const held = await stat(path.join(out, place)).catch(() => undefined);
    needed += (await stat(source)).size - (held?.size ?? 0);
  }
  const disk = await statfs(out).catch(() => undefined);
  if (!disk || disk.bavail * disk.bsize >= needed) return;
  throw new Problem(
    'input',
    `The kit needs ${formatBytes(needed)} more, and ${out} has ${formatBytes(disk.bavail * disk.bsize)} free. ` +
      'Free some space, or choose fewer models.',
  );
}

/** Of an earlier kit, the models and collections stay if they are whole. Its site's code goes. */
async function carryOver(out: string, earlier: Sums, sums: Sums): Promise<string[]> {
  const lost: string[] = [];
  for (const [place, digest] of earlier) {
    if (sums.has(place) || place === LISTING) continue;
    const file = path.join(out, place);
    if (place.startsWith(ASSETS)) await rm(file, { force: true });
    else if (!/^(?:models|collections|runtime)\//.test(place)) continue;
    else if ((await sha256Of(file))?.digest === digest) sums.set(place, digest);
    else lost.push(place);
  }
  return lost;
}

/** `lost` are files of an earlier kit that are damaged or missing, and were not asked for this time. */
export async function writeKit(
  out: string,
  { release, site, files: extras, collections }: Contents,
  onProgress: (done: number, total: number) => void,
): Promise<{ listing: Listing; lost: string[] }> {
  const before = await kitIn(out);
  const sums: Sums = new Map();
  const put = async (place: string, text: string): Promise<void> => {
    await writeWhole(path.join(out, place), Buffer.from(text));
    sums.set(place, (await sha256Of(path.join(out, place)))!.digest);
  };
  const describe = (complete: boolean, listed: Manifest['collections']): Promise<void> => {
    const manifest: Manifest = {
      format: 'citeloop-kit',
      version: 1,
      complete,
      citeloop: release,
      collections: listed,
    };
    return put(MANIFEST, `${JSON.stringify(manifest, null, 2)}\n`);
  };

  const pages = (await filesUnder(site)).filter((name) => !name.startsWith(MODEL_FOLDER));
  const files = new Map([
    ...pages.map((name) => [name, path.join(site, name)] as const),
    ...extras,
  ]);
  await onFile('write', out, () => mkdir(out, { recursive: true }));
  await checkRoom(out, files);
  const earlier = await readFile(path.join(out, SUMS), 'utf8')
    .then(readSums)
    .catch((): Sums => new Map());
  await describe(false, before?.collections ?? []);

  const sizes = await Promise.all([...files.values()].map(async (file) => (await stat(file)).size));
  let done = 0;
  for (const [place, source] of files) {
    const target = path.join(out, place);
    const [wanted, held] = await Promise.all([sha256Of(source), sha256Of(target)]);
    if (!wanted) throw new Problem('input', `Cannot read ${source}. Check who owns it.`);
    if (held?.digest !== wanted.digest) await writeWhole(target, bytesOf(source));
    sums.set(place, wanted.digest);
    onProgress(
      (done += wanted.bytes),
      sizes.reduce((a, b) => a + b),
    );
  }
  for (const [place, text] of Object.entries(STARTERS)) await put(place, text);
  for (const place of [...sums.keys()].filter((name) => EXECUTABLE.test(name)))
    await chmod(path.join(out, place), 0o755).catch(() => undefined);

  const lost = await carryOver(out, earlier, sums);
  const all = new Map(
    [...(before?.collections ?? []), ...collections].map((one) => [one.file, one]),
  );
  const offered = [...all.values()].filter(({ file }) => sums.has(file));
  const models = [...sums].filter(([place]) => place.startsWith(MODEL_FOLDER));
  const modelSums = Object.fromEntries(
    models.map(([place, digest]) => [place.slice(MODEL_FOLDER.length), digest]),
  );
  const listing: Listing = {
    version: 1,
    ready: await readyIn(path.join(out, MODEL_FOLDER), (file) => file in modelSums),
    buildable: {},
    closed: true,
    collections: offered,
    sums: modelSums,
  };
  await put(LISTING, `${JSON.stringify(listing, null, 2)}\n`);
  await describe(true, offered);
  await writeWhole(path.join(out, SUMS), Buffer.from(writeSums(sums)));
  return { listing, lost };
}
