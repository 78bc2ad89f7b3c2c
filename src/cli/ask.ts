import { ask } from '../answer/ask.ts';
import { caveats, references, story } from '../answer/describe.ts';
import type { Run } from '../answer/run.ts';
import {
  checkQuestion,
  CRITIQUES,
  DEFAULT_STRATEGY,
  defaultStrategy,
  hasOwnLoop,
  KEEP_RULES,
  LIMITS,
  settingsFor,
  STRATEGIES,
  STRATEGY_NAMES,
} from '../answer/settings.ts';
import type { Snapshot } from '../answer/toolkit/recorder.ts';
import { PATENT_NOTICE } from '../answer/toolkit/reliance.ts';
import { METHODS } from '../core/ports.ts';
import { count, formatDuration, formatMs } from '../core/text/units.ts';
import { loadArchive } from '../platform/node/archive-file.ts';
import type { Command } from '../terminal/arguments.ts';
import { ATTRIBUTOR_FLAG, chooseAttributor, METHOD_FLAG } from '../terminal/attributors.ts';
import {
  chooseGenerator,
  chooseReranker,
  chooseVerifier,
  GENERATOR_FLAGS,
  INDEX_FLAGS,
  MODEL_FLAGS,
  openSearch,
  RERANK_FLAG,
  VERIFIER_FLAG,
} from '../terminal/choices.ts';
import { meter, note, print, printable, printJson, verdictLine } from '../terminal/output.ts';
import {
  LOOP_FLAGS,
  loopSettingsOf,
  saveSettings,
  strategyOf,
} from '../terminal/strategy-flags.ts';

/** Shows the model writing, dimmed, on a terminal. */
function streamer(): (snapshot: Snapshot) => void {
  let shown = 0;
  const show = meter();
  return ({ stage, text, headway }) => {
    if (headway) {
      const left =
        headway.done < 1
          ? `Measuring reliance, about ${formatDuration(headway.msLeft)} left`
          : 'Measured reliance.';
      return show(left, headway.done, 1);
    }
    if (text.length < shown) {
      process.stderr.write('\n\n');
      shown = 0;
    }
    const piece = (shown === 0 && text ? `${stage}: ` : '') + printable(text.slice(shown));
    if (piece) process.stderr.write(`\x1b[2m${piece}\x1b[0m`);
    shown = text.length;
  };
}

export function reportRun(run: Run): string {
  const { calls, prompt_tokens, completion_tokens } = run.usage;
  const ms = run.timings.reduce((sum, timing) => sum + timing.ms, 0);
  const cost = `${count(calls, 'model call')}, ${count(prompt_tokens + completion_tokens, 'token')}, ${formatMs(ms)}`;
  const answer = run.abstained || run.stopped ? [run.answer] : run.sentences.map(verdictLine);
  return [
    run.asked ? [`Understood as: ${run.question}`] : [],
    answer,
    references(run),
    [...caveats(run), ...story(run), `${run.models.generator}: ${cost}.`],
  ]
    .map((lines) => lines.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

export const askCommand: Command = {
  summary: 'Answer a question from an index, with citations and verdicts',
  usage: 'ask "QUESTION" [options]',
  notes: `Strategies:\n${STRATEGY_NAMES.map((name) => `  ${name.padEnd(20)} ${STRATEGIES[name].summary}`).join('\n')}`,
  flags: {
    ...INDEX_FLAGS,
    rerank: RERANK_FLAG,
    after: { value: 'FILE', help: 'The question follows up the last Run in this file' },
    strategy: {
      value: 'NAME',
      help: `How to answer (${DEFAULT_STRATEGY}; nli if --critique or --keep is given)`,
    },
    strict: { help: 'With auto: remove the sentences that stay unconfirmed' },
    critique: { value: 'KIND', help: `What the model is told: ${CRITIQUES.join(', ')}` },
    keep: { value: 'RULE', help: 'Keep a revision only if it is "better", or "always"' },
    rounds: { value: 'N', help: 'The most revisions (1)' },
    rate: { value: 'P', help: 'How often the random strategy revises (0.5)' },
    method: METHOD_FLAG,
    k: { short: 'k', value: 'N', help: 'The most passages to retrieve (5; 3 for the small model)' },
    'max-tokens': { value: 'N', help: 'The longest reply (256)' },
    temperature: { value: 'T', help: '0 takes the likeliest word each time (0)' },
    seed: { value: 'N', help: 'For sampling and the random strategy (0)' },
    ...LOOP_FLAGS,
    ...MODEL_FLAGS,
    ...GENERATOR_FLAGS,
    verifier: VERIFIER_FLAG,
    attributor: ATTRIBUTOR_FLAG,
  },
  examples: [
    'ask "What is the capital of Mongolia?" --profile small',
    'ask "What is the refund policy?" --index my-index --strategy overlap --json',
    'ask "Tell me about Nepal." --strategy self-rag --preset factual_qa --beam 2',
    'ask "What does Chile export?" --endpoint http://127.0.0.1:8080/v1',
  ],

  async run(args) {
    const options = {
      strategy: strategyOf(args, args.choice('strategy', STRATEGY_NAMES)),
      seed: args.number('seed', [0, Number.MAX_SAFE_INTEGER]),
      settings: {
        critique: args.choice('critique', CRITIQUES),
        keep: args.choice('keep', KEEP_RULES),
        k: args.number('k', LIMITS.k),
        rounds: args.number('rounds', LIMITS.rounds),
        max_tokens: args.number('max-tokens', LIMITS.max_tokens),
        temperature: args.number('temperature', LIMITS.temperature, false),
        rate: args.number('rate', LIMITS.rate, false),
        strict: args.has('strict'),
        method: args.choice('method', METHODS),
        rerank: args.has('rerank'),
        ...(await loopSettingsOf(args)),
      },
    };
    const auto = (options.strategy ?? defaultStrategy(options.settings)) === 'auto';
    if (options.settings.strict && !auto) throw args.misuse('--strict is for the auto strategy');
    const own = STRATEGIES.auto;
    const { critique = own.critique, keep = own.keep } = options.settings;
    if (auto && (critique !== own.critique || keep !== own.keep)) {
      throw args.misuse('auto has its own --critique and --keep. To swap them, use --strategy nli');
    }
    if (options.strategy && hasOwnLoop(options.strategy)) {
      if (args.has('critique') || args.has('keep'))
        throw args.misuse(
          `${options.strategy} does not revise, so it takes no --critique or --keep`,
        );
      settingsFor(options.strategy, options.settings);
    }
    const attributes = options.strategy === 'attribution';
    if (!attributes && (args.has('method') || args.has('attributor'))) {
      throw args.misuse('--method and --attributor are for the attribution strategy');
    }
    const saveTo = args.text('save-settings');
    if (saveTo) {
      await saveSettings(saveTo, options.settings.self_rag);
      note(`Saved the settings in ${saveTo}.`);
      if (args.positionals.length === 0) return;
    }
    const question = checkQuestion(args.positionals.join(' '));
    if (options.settings.method === 'attnlrp') note(PATENT_NOTICE);
    const before = args.text('after');
    const earlier = before ? (await loadArchive(before)).runs.at(-1) : undefined;
    if (before && !earlier) throw args.misuse(`${before} holds no Run to follow up`);
    const [generator, verifier] = [chooseGenerator(args), chooseVerifier(args)];
    const attributor = attributes ? chooseAttributor(args) : undefined;
    const ports = {
      retriever: await openSearch(args),
      // First, so that a writer that has yet to be exported finds its weights there.
      attributor: await attributor?.(),
      model: await generator(),
      verifier: await verifier(),
      reranker: options.settings.rerank ? await chooseReranker(args)() : undefined,
    };

    // The first Ctrl-C stops the model and prints what there is; a second ends the process.
    const stop = new AbortController();
    process.once('SIGINT', () => stop.abort());
    const onUpdate = process.stderr.isTTY ? streamer() : undefined;
    const run = await ask(question, ports, { ...options, earlier, onUpdate, signal: stop.signal });
    if (args.has('json')) printJson(run);
    else print(reportRun(run));
    if (run.stopped) process.exitCode = 1;
  },
};
