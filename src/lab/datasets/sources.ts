// The data sets that come with Citeloop, and where to get those that do not.

/** `graphs` is generated from the seed. The others are files in the site's `sets` folder. */
export const BUNDLED = {
  'factbook-clean': '80 two-part questions, with 2 of 3 passages relevant',
  'factbook-noisy': 'The same questions, with 2 of 8 passages relevant',
  graphs: 'Shortest paths in generated graphs, for Self-Refine on reasoning',
} as const;
/** How many questions each of the files has. */
export const BUNDLED_QUESTIONS = 80;
export type BundledSet = keyof typeof BUNDLED;

export function isBundled(name: string): name is BundledSet {
  return Object.hasOwn(BUNDLED, name);
}

export const BENCHMARKS = [
  {
    name: 'ALCE-ASQA',
    address: 'https://github.com/princeton-nlp/ALCE',
    file: 'asqa_eval_gtr_top100.json',
    licence: 'MIT; its Wikipedia text is CC BY-SA',
  },
  {
    name: 'GaRAGe',
    address: 'https://github.com/amazon-science/GaRAGe',
    file: 'GaRAGe_benchmark.jsonl',
    licence: 'CC BY-NC 4.0, so not for commercial use',
  },
  {
    name: 'SQuAD',
    address: 'https://rajpurkar.github.io/SQuAD-explorer/',
    file: 'dev-v1.1.json or dev-v2.0.json',
    licence: 'CC BY-SA 4.0',
  },
  {
    name: 'PopQA',
    address: 'https://github.com/AlexTMallen/adaptive-retrieval',
    file: 'popQA.tsv, which has no passages',
    licence: 'MIT',
  },
  {
    name: 'MMLU',
    address: 'https://github.com/hendrycks/test',
    file: 'a subject’s table, such as anatomy_test.csv',
    licence: 'MIT',
  },
] as const;
