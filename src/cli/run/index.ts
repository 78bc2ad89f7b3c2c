import path from 'node:path';
import { writePrompts } from '../../answer/toolkit/prompts-file.ts';
import { Problem } from '../../core/errors.ts';
import { splitNames } from '../../core/text/name-list.ts';
import { count, formatDuration } from '../../core/text/units.ts';
import { ROLES } from '../../lab/datasets/columns.ts';
import { BUNDLED } from '../../lab/datasets/sources.ts';
import type { Plan } from '../../lab/experiment.ts';
import { contextFor, needsOf } from '../../lab/needs.ts';
import { PRESET_NAMES, PRESETS, TRIGGERS, type Preset } from '../../lab/presets.ts';
import { fileName } from '../../lab/report/exports.ts';
import type { Result } from '../../lab/results.ts';
import { MAX_CONCURRENCY, runExperiment, type Progress } from '../../lab/runner.ts';
import { assemble, type LabPorts } from '../../lab/trials.ts';
import { withoutHeads } from '../../models/catalogue.ts';
import { estimateTokens } from '../../models/wrappers.ts';
import { storedExperiment, withJournal } from '../../platform/node/experiment-folder.ts';
import { writeWhole } from '../../platform/node/files.ts';
import { helpList, type Arguments, type Command } from '../../terminal/arguments.ts';
import { ATTRIBUTOR_FLAG, chooseAttributor } from '../../terminal/attributors.ts';
import {
  ANSWER_FLAGS,
  chooseGenerator,
  chooseJudge,
  chooseReranker,
  chooseVerifier,
  JUDGE_FLAG,
} from '../../terminal/choices.ts';
import { meter, note, print, printJson } from '../../terminal/output.ts';
import { INDEX_FLAGS, openSearch } from '../../terminal/ports.ts';
import {
  GENERAL_FLAGS,
  generalSettings,
  SETTINGS_FLAG,
  syntaxOf,
} from '../../terminal/strategy-flags.ts';
import { begunIn, planOf } from './plan.ts';
import { checkAgainstRecord, fromRecord } from './record.ts';

function progressLine(): (progress: Progress, latest?: Result) => void {
  const show = meter(50);
  return ({ done, failed, total, msLeft }, latest) => {
    if (latest?.failure) note(`Failed: ${latest.item_id}, ${latest.strategy}: ${latest.failure}`);
    const left = msLeft ? `, about ${formatDuration(msLeft)} left` : '';
    show(
      `${done} of ${count(total, 'run')}${failed ? `, ${failed} failed` : ''}${left}`,
      done + failed,
      total,
    );
  };
}

async function savePrompts(args: Arguments, file: string): Promise<void> {
  await writeWhole(file, Buffer.from(writePrompts(await generalSettings(args), syntaxOf(file))));
  note(`Saved the prompts in ${file}.`);
}

/** The ports that every writer's experiment shares. */
async function sharedPorts(
  args: Arguments,
  planned: Plan,
  out: string,
): Promise<Omit<LabPorts, 'model'>> {
  const [loadVerifier, loadJudge] = [chooseVerifier(args), chooseJudge(args)];
  if (planned.task === 'reasoning') return {};
  const { searches, reranks } = needsOf(planned);
  if (searches && !args.has('index')) {
    note(
      `${planned.dataset.name} has questions with no passages. Searching the bundled index; --index names another.`,
    );
  }
  const collection = searches ? await openSearch(args) : undefined;
  const [verifier, judge] = [await loadVerifier(), await loadJudge()];
  if (judge.id === verifier.id) {
    note(`Warning: ${judge.id} is both verifier and judge, so the scores will be flattered.`);
  }
  const begun = await begunIn(args, out);
  return {
    verifier: begun && !begun.models.heads ? withoutHeads(verifier) : verifier,
    judge,
    collection,
    reranker: reranks ? await chooseReranker(args)() : undefined,
  };
}

export const experimentCommand: Command = {
  summary: 'Run strategies on a data set, and score each answer',
  usage: 'run --dataset FILE --strategy A,B --out DIR [options]',
  notes: [
    'The same command again resumes, and tries failed items again. Ctrl-C pauses.',
    `Bundled data sets:\n${helpList(Object.entries(BUNDLED))}`,
    `Presets:\n${helpList(PRESET_NAMES.map((name) => [name, PRESETS[name].question]))}`,
    'A strategy can have its own settings: nli:critique=self, overlap:threshold=0.5, auto:strict,\n' +
      'random:match=nli, attribution:method=ablation, self-rag:preset=factual_qa:beam=2, auto:rerank,\n' +
      'baseline:decline. ' +
      'On reasoning tasks: cfg1, cfg2, self-refine:temperatures=0.7/1/1.5.',
  ].join('\n\n'),
  flags: {
    dataset: {
      value: 'FILE',
      help: 'ALCE, GaRAGe, SQuAD, PopQA, MMLU, your own, or a bundled set',
    },
    strategy: { value: 'A,B', help: 'The strategies to compare' },
    preset: { value: 'NAME', help: 'A ready list of strategies' },
    trigger: { value: 'NAME', help: `For critiques and thresholds: ${TRIGGERS.join(', ')}` },
    columns: { value: 'ROLE=NAME,…', help: `Which column is which: ${ROLES.join(', ')}` },
    from: { value: 'DIR', help: 'Run a recorded experiment again. Other flags change it' },
    out: { value: 'DIR', help: 'Where the runs go' },
    limit: { value: 'N', help: 'Only the first N items' },
    shuffle: { help: 'Take the items in a seeded random order' },
    noise: { value: 'N', help: 'Mix N hard distractors into each question’s passages' },
    concurrency: { value: 'N', help: 'Items at once, with --endpoint (1)' },
    shard: { value: 'I/N', help: 'Only every Nth item, for a job array' },
    alce: { help: 'Score as ALCE’s scorer does' },
    ...GENERAL_FLAGS,
    k: { short: 'k', value: 'N', help: 'The most passages of a question (ALCE: 5; GaRAGe: all)' },
    rounds: { value: 'N', help: 'The most revisions (1; on reasoning tasks 3)' },
    'max-tokens': { value: 'N', help: 'The longest reply (256; on reasoning tasks 400)' },
    seed: { value: 'N', help: 'For sampling, noise, shuffling and graphs (0)' },
    settings: SETTINGS_FLAG,
    'save-prompts': { value: 'FILE', help: 'Write every prompt to a .json or .yaml file, to edit' },
    ...INDEX_FLAGS,
    ...ANSWER_FLAGS,
    model: { value: 'ID', help: 'The language model. With A,B each gets a folder inside DIR' },
    judge: JUDGE_FLAG,
    attributor: ATTRIBUTOR_FLAG,
  },
  examples: [
    'run --dataset factbook-noisy --strategy baseline,auto --limit 30 --out noisy --profile small',
    'run --dataset asqa.json --preset conditions --out asqa --endpoint http://127.0.0.1:8000/v1 --concurrency 8',
    'run --dataset graphs --strategy cfg1,cfg2 --out graphs',
    'run --from asqa --out asqa-again',
  ],

  async run(given) {
    const saveTo = given.text('save-prompts');
    if (saveTo && given.has('dataset'))
      throw given.misuse('--save-prompts runs nothing. Give it alone');
    if (saveTo) return savePrompts(given, saveTo);
    const { args, record } = await fromRecord(given, experimentCommand.flags);
    const [file, out, named] = [args.text('dataset'), args.text('out'), args.text('strategy')];
    const presetName = args.choice('preset', PRESET_NAMES);
    const preset: Preset | undefined = presetName && PRESETS[presetName];
    if (given.positionals.length > 0)
      throw args.misuse(`"${given.positionals[0]}" belongs to no option`);
    if (!file) throw args.misuse('Name the data with --dataset');
    if (!out) throw args.misuse('Name a folder for the runs with --out');
    if (!named === !preset) throw args.misuse('Give either --strategy or --preset');
    if (args.has('trigger') && !preset?.forTrigger)
      throw args.misuse('--trigger is for the presets critiques and thresholds');
    const ids = args.has('model') ? splitNames(args.text('model')!) : [undefined];
    if (ids.length < (preset?.backbones ? 2 : 1)) {
      throw args.misuse(
        'Name the backbones with --model A,B, such as Qwen3 and Llama 3.2 on an --endpoint',
      );
    }
    const generators = ids.map((id) => chooseGenerator(args, id));
    const concurrency = args.number('concurrency', [1, MAX_CONCURRENCY]);
    const planned = await planOf(args, out, preset, record);
    const attributors = needsOf(planned).attributes
      ? ids.map((id) => chooseAttributor(args, id))
      : [];
    const shared = await sharedPorts(args, planned, out);

    const pause = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => pause.abort());
    let lacking = 0;
    for (const [i, load] of generators.entries()) {
      const attributor = await attributors[i]?.();
      const model = await load(contextFor(planned, estimateTokens));
      const folder = ids.length > 1 ? path.join(out, `${i + 1}-${fileName(model.id)}`) : out;
      const job = {
        ...assemble(planned, { ...shared, model, attributor }, await storedExperiment(folder)),
        // A local model writes one reply at a time, and waiting for it would count as a run's time.
        concurrency: args.has('endpoint') ? concurrency : 1,
        signal: pause.signal,
        onProgress: progressLine(),
      };
      if (record) checkAgainstRecord(record, job.experiment, given);
      const { done, failed, total } = await withJournal(folder, job.experiment, (journal) =>
        runExperiment({ ...job, journal }).catch((error: unknown) => {
          note('Finished runs are kept. The same command resumes.');
          throw error;
        }),
      );
      lacking += total - done + (pause.signal.aborted ? generators.length - i - 1 : 0);
      if (args.has('json'))
        printJson({ out: folder, items: planned.items.length, runs: done, failed, total });
      else print(`${done} of ${count(total, 'run')} in ${folder}. See: citeloop report ${out}`);
      if (pause.signal.aborted) break;
    }
    if (lacking === 0) return;
    const cause = pause.signal.aborted ? 'Paused' : `${count(lacking, 'run')} failed`;
    throw new Problem('model', `${cause}. The same command goes on with what is missing.`);
  },
};
