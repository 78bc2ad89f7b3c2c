// Every strategy, in the order of menus and help. To add one, write its file and list it here.

import { attribution } from './attribution.ts';
import { auto } from './auto/index.ts';
import { baseline } from './baseline.ts';
import { bestOfN } from './best-of-n.ts';
import { closedBook } from './closed-book.ts';
import { crag } from './crag.ts';
import { flare } from './flare.ts';
import { nli } from './nli.ts';
import { overlap } from './overlap.ts';
import { random } from './random.ts';
import { selfRag } from './self-rag/index.ts';
import { selfRefine } from './self-refine.ts';

export const LISTED = [
  auto,
  nli,
  overlap,
  attribution,
  selfRefine,
  random,
  baseline,
  selfRag,
  flare,
  crag,
  bestOfN,
  closedBook,
] as const;
