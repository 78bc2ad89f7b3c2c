import { createHash } from 'node:crypto';
import { label } from '../answer/strategies/self-rag/label.ts';
import { promptedCritic, weighWith } from '../answer/toolkit/critic.ts';
import { readAnswered } from '../core/documents/items.ts';
import { isProblem, Problem } from '../core/errors.ts';
import type { LanguageModel } from '../core/ports.ts';
import { readAnswer } from '../core/text/answer.ts';
import { SPELLINGS, stripReflection } from '../core/text/reflection.ts';
import { count } from '../core/text/units.ts';
import { withTrainingFile } from '../platform/node/training-file.ts';
import type { Command } from '../terminal/arguments.ts';
import { chooseGenerator, GENERATOR_FLAGS, MODEL_FLAGS } from '../terminal/choices.ts';
import { readInput } from '../terminal/input.ts';
import { meter, note, print, printJson } from '../terminal/output.ts';

export const labelCommand: Command = {
  summary: 'Have a model add reflection tokens to answers, to train a Self-RAG model on',
  usage: 'label FILE --out FILE [options]',
  notes:
    'FILE holds items as for "check", each with a question, or the runs.jsonl of an experiment:\n' +
    '  {"question": "...", "output": "Lima is the capital.", "docs": [{"title": "Peru", "text": "..."}]}\n' +
    'The same command again resumes. Ctrl-C pauses. The labels are the model’s, and marked so.',
  flags: {
    out: { value: 'FILE', help: 'Where the examples go, as JSON Lines' },
    spelling: {
      value: 'NAME',
      help: 'published, as [Relevant] (the default), or named, as [IsRel=Relevant]',
    },
    limit: { value: 'N', help: 'Only the first N items' },
    ...MODEL_FLAGS,
    ...GENERATOR_FLAGS,
  },
  examples: [
    'label answers.jsonl --out training.jsonl --profile small',
    'label answers.jsonl --out training.jsonl --endpoint http://127.0.0.1:8080/v1',
  ],

  async run(args) {
    const [file, out] = [args.only('file of answers'), args.text('out')];
    if (!out) throw args.misuse('Name a file for the examples with --out');
    const spelling = args.choice('spelling', SPELLINGS) ?? 'published';
    const limit = args.number('limit', [1]);
    const load = chooseGenerator(args);
    const items = (await readInput(file, readAnswered)).slice(0, limit);

    const pause = new AbortController();
    const tally = { out, items: items.length, labelled: 0, resumed: 0, skipped: 0 };
    await withTrainingFile(out, spelling, async ({ digests, add }) => {
      let model: LanguageModel | undefined;
      const show = meter(20);
      for (const [i, item] of items.entries()) {
        const { id, question, output, docs } = item;
        const digest = createHash('sha256')
          .update(JSON.stringify([id, question, output, docs]))
          .digest('hex')
          .slice(0, 16);
        if (digests.has(digest)) {
          tally.resumed++;
          continue;
        }
        if (!model) {
          model = await load();
          for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => pause.abort());
        }
        try {
          if (readAnswer(stripReflection(output), 0).length === 0)
            throw new Problem('context', 'Its answer is empty.');
          const critic = promptedCritic(question, weighWith(model, pause.signal));
          const example = await label(item, critic, spelling);
          if (example.retrieve === null && example.utility === null)
            throw new Problem(
              'model',
              `${model.id} gave none of the critic’s labels for item ${id}. Try a model that follows instructions, with its thinking off.`,
            );
          await add({ id, digest, critic: model.id, ...example });
          tally.labelled++;
        } catch (error) {
          if (pause.signal.aborted) throw new Problem('model', 'Paused. The same command goes on.');
          if (!isProblem(error, 'context')) {
            if (digests.size > 0) note('Finished examples are kept. The same command resumes.');
            throw error;
          }
          note(`Skipped item ${id}: ${error.message}`);
          tally.skipped++;
        }
        show(`${i + 1} of ${count(items.length, 'item')}`, i + 1, items.length);
      }
    });
    if (args.has('json')) return printJson(tally);
    const { labelled, resumed, skipped } = tally;
    print(
      `${count(labelled + resumed, 'model-labelled example')} in ${out}${skipped ? `, and ${skipped} skipped` : ''}.`,
    );
  },
};
