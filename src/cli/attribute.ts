import {
  DEFAULT_METHOD,
  describeImplausible,
  describeReliance,
  describeStandIn,
  METHOD,
  PATENT_NOTICE,
  readReliance,
} from '../answer/toolkit/reliance.ts';
import { readItems, type Item } from '../core/documents/items.ts';
import { isProblem, Problem } from '../core/errors.ts';
import { METHODS, type Attribution, type AttributionRequest, type Method } from '../core/ports.ts';
import { readAnswer, writeSentence } from '../core/text/answer.ts';
import { count, formatDuration } from '../core/text/units.ts';
import { STAND_IN } from '../models/catalogue.ts';
import { loadAttributor } from '../models/node/weights.ts';
import type { Command } from '../terminal/arguments.ts';
import { chooseWeights } from '../terminal/attributors.ts';
import { MODEL_FLAGS } from '../terminal/choices.ts';
import { readInput } from '../terminal/input.ts';
import { meter, note, print, printJson } from '../terminal/output.ts';
import { flagFor } from '../terminal/strategy-flags.ts';

const WORDS_SHOWN = 5;
const BAR_WIDTH = 10;

function requestOf({ question = '', docs, output }: Item, method: Method): AttributionRequest {
  return { question, passages: docs, sentences: readAnswer(output, docs.length), method };
}

function toJson(
  { passages, sentences }: AttributionRequest,
  found: Attribution,
  withWords: boolean,
): object {
  return {
    method: found.method,
    model: found.model,
    stand_in: found.standIn,
    plausible: found.plausible,
    log_probability: found.logProbability,
    sentences: sentences.map(({ text, citations }, i) => {
      const scores = found.sentences[i]!;
      const reliance = readReliance(scores.passages, citations, found.method);
      return {
        text,
        citations,
        passage_scores: scores.passages,
        ...(found.plausible && {
          shares: reliance.shares,
          cited_not_used: reliance.citedNotUsed,
          used_not_cited: reliance.usedNotCited,
        }),
        ...(withWords && { word_scores: scores.words }),
      };
    }),
    ...(withWords && {
      words: found.words.map((word) => ({
        ...word,
        text: passages[word.passage - 1]![word.part].slice(word.start, word.end),
      })),
    }),
  };
}

function toLines({ passages, sentences }: AttributionRequest, found: Attribution): string[] {
  if (!found.plausible) return ['Not explained.'];
  if (passages.length === 0 || sentences.length === 0) return ['Nothing to explain.'];
  return sentences.flatMap((sentence, i) => {
    const scores = found.sentences[i]!;
    const reliance = readReliance(scores.passages, sentence.citations, found.method);
    const bars = reliance.shares.map((share, p) => {
      const bar = '#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '.');
      const percent = `${Math.round(100 * share)}%`.padStart(4);
      return `${bar} ${percent} [${p + 1}] ${passages[p]!.title.replace(/\s+/g, ' ')}`.trimEnd();
    });
    const words = found.words
      .map((word, w) => ({ ...word, score: scores.words[w]! }))
      .sort((a, b) => b.score - a.score)
      .slice(0, WORDS_SHOWN)
      .map((w) => `${passages[w.passage - 1]![w.part].slice(w.start, w.end)} [${w.passage}]`);
    const leading = words.length > 0 ? [`Leading words: ${[...new Set(words)].join(', ')}`] : [];
    const lines = [...bars, ...leading, ...describeReliance(reliance)];
    return [writeSentence(sentence), ...lines.map((line) => `  ${line}`)];
  });
}

export const attributeCommand: Command = {
  summary: 'Show which passages and words a language model relies on for each sentence',
  usage: 'attribute FILE [options]',
  notes: [
    'FILE holds items as for "citeloop check"; "-" is standard input. Give each its "question" too.',
    'Name the model that wrote the answers with --model. Otherwise a small stand-in is looked into.',
    PATENT_NOTICE.replace(/\. /g, '.\n'),
  ].join('\n\n'),
  flags: {
    method: flagFor(METHOD),
    words: { help: 'With --json: a score for each word of the passages as well' },
    ...MODEL_FLAGS,
    model: { value: 'ID', help: 'A model, or a folder of safetensors or of WebLLM’s shards' },
    endpoint: { value: 'URL', help: 'Accepted, and never called: a server gives no gradients' },
  },
  examples: [
    'attribute answers.jsonl',
    'attribute answers.jsonl --method ablation --json',
    'attribute answers.jsonl --model Qwen3-0.6B --words --json',
  ],

  async run(args) {
    const file = args.only('file of answers');
    const method = args.choice('method', METHODS) ?? DEFAULT_METHOD;
    const weights = chooseWeights(args, args.has('endpoint') ? undefined : args.text('model'));
    const items = await readInput(file, readItems);
    const requests = items.map((item) => requestOf(item, method));
    const standIn = weights.model === STAND_IN && args.text('model') !== weights.id;
    const attributor = await loadAttributor(await weights.directory(), weights.id, standIn);

    // Estimating first also refuses an item that is too long before any time is spent.
    const costs: number[] = [];
    for (const [i, request] of requests.entries()) {
      const cost = await attributor.estimate(request).catch((error: unknown) => {
        if (!isProblem(error, 'context')) throw error;
        throw new Problem('input', `${file}, item ${items[i]!.id}: ${error.message}`);
      });
      costs.push(cost);
    }
    const planned = costs.reduce((a, b) => a + b, 0);
    if (method === 'attnlrp') note(PATENT_NOTICE);
    if (standIn) note(describeStandIn(weights.id));
    note(`${count(items.length, 'item')} to explain, in about ${formatDuration(planned)}.`);

    const [show, began] = [meter(10), performance.now()];
    let before = 0;
    for (const [i, request] of requests.entries()) {
      const { id } = items[i]!;
      const found = await attributor.attribute(request, {
        onProgress({ done, msLeft }) {
          const spent = before + done * costs[i]!;
          if (spent === 0 || done === 1) return;
          const later = ((planned - before - costs[i]!) * (performance.now() - began)) / spent;
          const text = `Item ${i + 1} of ${items.length}, about ${formatDuration(msLeft + later)} left`;
          show(text, spent, planned);
        },
      });
      before += costs[i]!;
      if (!found.plausible) note(`Warning: ${id}: ${describeImplausible(found)}`);
      if (args.has('json')) printJson({ id, ...toJson(request, found, args.has('words')) });
      else print([`${id}:`, ...toLines(request, found), ''].join('\n'));
    }
  },
};
