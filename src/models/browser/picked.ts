// Finds the models in a folder that the visitor picked: a kit, or any folder above or within its models.

import { MODELS } from '../catalogue.ts';
import { namedFiles, variantsOf, wholeIn } from '../files.ts';
import type { Listing, Sizes } from '../listing.ts';

export interface PickedFolder {
  /** By their path in a folder of models. */
  files: Record<string, Blob>;
  sizes: Sizes;
  sums?: Listing['sums'];
}

async function sumsIn(listing?: Blob): Promise<Listing['sums']> {
  try {
    return (JSON.parse(await listing!.text()) as Listing).sums;
  } catch {
    return undefined;
  }
}

export async function readPicked(
  picked: readonly { path: string; file: Blob }[],
): Promise<PickedFolder> {
  const named = MODELS.flatMap((model) => variantsOf(model).flatMap((v) => namedFiles(model, v)));
  // The second part of a path, a model's own name, is enough to tell where a file belongs.
  const owners = new Map(named.map(({ path }) => path.split('/', 2).reverse() as [string, string]));
  const files: PickedFolder['files'] = {};
  for (const { path, file } of picked) {
    const parts = path.split('/');
    const at = parts.findLastIndex((part) => owners.has(part));
    if (at >= 0) files[[owners.get(parts[at]!), ...parts.slice(at)].join('/')] = file;
  }
  const sizes = await wholeIn((path) => Promise.resolve(files[path] ?? null));
  const listing = picked.find(({ path }) => /(?:^|\/)models\/index\.json$/.test(path));
  return { files, sizes, sums: await sumsIn(listing?.file) };
}
