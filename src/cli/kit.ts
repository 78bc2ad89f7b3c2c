import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { isProblem, Problem } from '../core/errors.ts';
import { splitNames } from '../core/text/name-list.ts';
import { count, formatBytes } from '../core/text/units.ts';
import { verifyKit, type Manifest } from '../hosting/kit/verify.ts';
import { kitIn, MODEL_FOLDER, writeKit } from '../hosting/kit/write.ts';
import { fileName } from '../lab/report/exports.ts';
import {
  BROWSER_CHAT_MODELS,
  EMBEDDER,
  embedderOf,
  findModel,
  judgeFor,
  PROFILES,
  RERANKER,
  STAND_IN,
  VERIFIERS,
  type Model,
  type Variant,
} from '../models/catalogue.ts';
import { variantsOf } from '../models/files.ts';
import { isFolder } from '../models/node/own.ts';
import { ensureFiles } from '../models/node/stock.ts';
import { loadArchive } from '../platform/node/archive-file.ts';
import type { Arguments, Command } from '../terminal/arguments.ts';
import { fetching, MODEL_FLAGS, profile } from '../terminal/choices.ts';
import { meter, note, print, printJson } from '../terminal/output.ts';
import { builtSite } from './serve.ts';

const STARTER = 'serve.mjs';

/** Smallest first, so that a network at fault shows before the long download. */
function downloadsOf(args: Arguments): [Model, Variant][] {
  const usual = profile(args);
  const named = (flag: string, ...otherwise: string[]): string[] =>
    args.has(flag) ? splitNames(args.text(flag)!) : otherwise;
  const verifiers = named('verifier', usual.verifier).map((id) => findModel(VERIFIERS, id));
  const writers = named('model', PROFILES.small.chat, usual.chat).map((id) =>
    findModel(BROWSER_CHAT_MODELS, id),
  );
  if (verifiers.length === 0 || writers.length === 0)
    throw args.misuse('A kit needs a model and a verifier');
  const lean = args.has('lean');
  const judges = named('judge', ...(lean ? [] : [judgeFor(verifiers[0]!.id)])).map((id) =>
    findModel(VERIFIERS, id),
  );
  const precision = args.choice('precision', ['q4f16', 'q4f32']);
  const models = [
    EMBEDDER,
    ...(lean ? [] : [RERANKER, STAND_IN]),
    ...verifiers,
    ...judges,
    ...writers,
  ];
  return [...new Set(models)].flatMap((model) =>
    variantsOf(model)
      .filter((variant) =>
        model.runtime === 'onnx'
          ? variant === 'q8'
          : model.runtime !== 'webllm' || variant.startsWith(precision ?? ''),
      )
      .map((variant): [Model, Variant] => [model, variant]),
  );
}

/** It adds what they need to `files` and `downloads`. */
async function collectionsOf(
  paths: string[],
  files: Map<string, string>,
  downloads: [Model, Variant][],
): Promise<Manifest['collections']> {
  const listed: Manifest['collections'] = [];
  for (const source of paths) {
    if (isFolder(source) || !/\.citeloop$/i.test(source))
      throw new Problem(
        'input',
        `${source} is not a .citeloop file. Make one with: citeloop index FILES --out NAME.citeloop`,
      );
    const { collections, ...rest } = await loadArchive(source);
    if (
      collections.length === 0 ||
      rest.runs.length + rest.tables.length + rest.experiments.length > 0 ||
      rest.settings
    ) {
      throw new Problem(
        'input',
        `${source} holds ${collections.length ? 'your answers or settings too, which a kit would hand to everyone' : 'no collection'}. ` +
          'In the Library, export the collection alone.',
      );
    }
    const file = `collections/${fileName(path.parse(source).name) || 'collection'}-${fileName(collections[0]!.id).slice(0, 8)}.citeloop`;
    files.set(file, source);
    for (const model of collections.map(({ embedder }) => embedderOf(embedder)))
      if (!downloads.some(([other]) => other === model)) downloads.push([model, 'q8']);
    listed.push({ name: collections.map(({ name }) => name).join(', '), file });
  }
  return listed;
}

async function verify(args: Arguments, kit: string): Promise<void> {
  const { files, bytes } = await verifyKit(kit);
  if (args.has('json')) printJson({ out: kit, files, bytes });
  else print(`All ${count(files, 'file')} of ${kit} are whole (${formatBytes(bytes)}).`);
}

export const kitCommand: Command = {
  summary: 'Write a folder with the app and its models, for a room with no internet',
  usage: 'kit --out DIR [COLLECTION.citeloop…] [options]',
  notes:
    'The same command again resumes, and mends damaged files. With other models or collections, it adds them.\nBy default a kit has Qwen3 4B, and SmolLM2 360M for computers with no GPU.',
  flags: {
    out: { value: 'DIR', help: 'The kit’s folder' },
    verify: { help: 'Check the kit against its checksums, and write nothing' },
    model: { value: 'A,B', help: 'The language models, in place of the profile’s' },
    verifier: { value: 'A,B', help: 'The NLI models' },
    judge: { value: 'ID', help: 'The NLI model that scores the Lab’s experiments' },
    precision: {
      value: 'NAME',
      help: 'Of WebLLM’s weights, only q4f16, or q4f32, which any GPU runs (both)',
    },
    lean: { help: 'Leave out the judge, the reranker and the model for attribution' },
    node: { help: 'Add this computer’s Node, so that others of its kind need none' },
    ...MODEL_FLAGS,
  },
  examples: [
    'kit --out my-kit',
    'kit --out my-kit notes.citeloop --profile small --node',
    'kit --verify my-kit',
  ],

  async run(args) {
    const out = args.text('out') ?? (args.has('verify') ? args.positionals[0] : undefined);
    if (!out) throw args.misuse('Name the kit’s folder with --out');
    if (args.has('verify')) return verify(args, out);

    const [downloads, site] = [downloadsOf(args), builtSite()];
    const starter = fileURLToPath(new URL(STARTER, import.meta.url));
    if (!existsSync(starter))
      throw new Problem('input', `${starter} is missing. Run "npm run build".`);
    await kitIn(out);
    const files = new Map([[STARTER, starter]]);
    const collections = await collectionsOf(args.positionals, files, downloads);
    if (args.has('node'))
      files.set(`runtime/node${path.extname(process.execPath)}`, process.execPath);
    for (const [model, variant] of downloads) {
      const options = fetching(args, model.name);
      const fetched = await ensureFiles(model, variant, options).catch((error: unknown) => {
        if (!isProblem(error, 'download')) throw error;
        throw new Problem(
          'download',
          `${error.message} The same command resumes; --model and --profile small choose others.`,
        );
      });
      for (const file of fetched)
        files.set(MODEL_FOLDER + file.path, path.join(options.folder, file.path));
    }

    const show = meter();
    const { listing, lost } = await writeKit(
      out,
      { release: manifest.version, site, files, collections },
      (done, total) =>
        show(`Writing the kit: ${formatBytes(done)} of ${formatBytes(total)}`, done, total),
    );
    for (const file of lost)
      note(
        `Warning: ${file} is damaged or missing, and is no longer offered. Name it again to mend it.`,
      );
    const [whole, models] = [await verifyKit(out), Object.keys(listing.ready)];
    if (args.has('json'))
      return printJson({ out, ...whole, models, collections: listing.collections });
    print(
      `The kit is in ${out}: ${formatBytes(whole.bytes)}, with ${count(models.length, 'model')}. Its README.txt says how to start it.`,
    );
    print(`To try it here: citeloop serve ${out}`);
  },
};
