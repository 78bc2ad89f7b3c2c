// Turns the flags that choose what attribution looks into, and how, into a port.

import { statSync } from 'node:fs';
import path from 'node:path';
import { isProblem, Problem } from '../core/errors.ts';
import type { Attributor } from '../core/ports.ts';
import {
  CHAT_MODELS,
  findModel,
  openName,
  STAND_IN,
  WEIGHTS,
  weightsOf,
  type OpenModel,
} from '../models/catalogue.ts';
import { ensureWeights } from '../models/node/stock.ts';
import { loadAttributor } from '../models/node/weights.ts';
import type { Arguments, Flag } from './arguments.ts';
import { fetching, isOwnModel, profile } from './choices.ts';

export const ATTRIBUTOR_FLAG: Flag = {
  value: 'ID',
  help: 'What attribution looks into: a model, a folder or "stand-in" (the writer, if it is local)',
};

const BY_NAME = new Map<string, OpenModel>([
  ['stand-in', STAND_IN],
  ...WEIGHTS.map((model) => [model.origin, model] as const),
  ...CHAT_MODELS.map((model) => [model.id, weightsOf(model)] as const),
]);

function byName(name: string): OpenModel | undefined {
  return [...BY_NAME].find(([known]) => known.toLowerCase() === name.toLowerCase())?.[1];
}

export interface Weights {
  id: string;
  /** Absent for a folder of the user's. */
  model?: OpenModel;
  directory(): Promise<string>;
}

export function chooseWeights(args: Arguments, name = 'stand-in'): Weights {
  profile(args);
  const model = byName(name);
  if (model) {
    const directory = (): Promise<string> =>
      ensureWeights(model, fetching(args, model.name)).catch((error: unknown) => {
        if (!isProblem(error, 'download') || model === STAND_IN) throw error;
        throw new Problem('download', `${error.message} A small one goes by the name "stand-in".`);
      });
    return { id: openName(model), model, directory };
  }
  if (statSync(name, { throwIfNoEntry: false })?.isDirectory()) {
    return { id: path.basename(path.resolve(name)), directory: () => Promise.resolve(name) };
  }
  throw new Problem(
    'input',
    `"${name}" is neither a folder nor a model that can be looked into. Choose one of: ` +
      `${[...BY_NAME.keys()].join(', ')}.`,
  );
}

/** For the answers of `--model`, or of the writer that is named in its place. */
export function chooseAttributor(
  args: Arguments,
  writer = args.text('model'),
): () => Promise<Attributor> {
  const served = args.has('endpoint');
  const folder = !served && writer && isOwnModel(writer) ? path.resolve(writer) : undefined;
  const local = !served && !folder && findModel(CHAT_MODELS, writer ?? profile(args).cpuChat);
  const { id, directory } = chooseWeights(
    args,
    args.text('attributor') ?? (local ? local.id : folder),
  );
  // Only its name says what an endpoint or a folder holds.
  const [own, other] = [local ? local.origin : (folder ?? writer ?? ''), id].map((name) =>
    path.basename(name).toLowerCase(),
  );
  const standIn = own !== other;
  return async () => loadAttributor(await directory(), id, standIn);
}
