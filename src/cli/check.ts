import { readItems } from '../documents/items.ts';
import { tally } from '../strategies/describe.ts';
import { readAnswer } from '../text/answer.ts';
import { checkSentences } from '../verify/verdicts.ts';
import type { Command } from './arguments.ts';
import { chooseVerifier, MODEL_FLAGS, VERIFIER_FLAG } from './choices.ts';
import { readInput } from './input.ts';
import { print, printJson, verdictLine } from './terminal.ts';

export const checkCommand: Command = {
  summary: 'Give a verdict on each sentence of cited answers from anywhere',
  usage: 'check FILE [options]',
  notes:
    'FILE holds items as JSON Lines, an array or {"data": [...]}; "-" is standard input. An item:\n' +
    '  {"id": "a", "output": "Lima is the capital [1].", "docs": [{"title": "Peru", "text": "..."}]}',
  flags: { ...MODEL_FLAGS, verifier: VERIFIER_FLAG },
  examples: ['check answers.jsonl --profile small', 'check answers.json --verifier overlap --json'],

  async run(args) {
    const [file, ...rest] = args.positionals;
    if (!file || rest.length > 0) throw args.misuse('Name one file of answers');
    const load = chooseVerifier(args);
    const items = await readInput(file, readItems);
    const verifier = await load();
    for (const { id, output, docs } of items) {
      const sentences = await checkSentences(readAnswer(output, docs.length), docs, verifier);
      if (args.has('json')) printJson({ id, sentences });
      else
        print(
          [`${id}: ${tally(sentences) || 'no claims'}`, ...sentences.map(verdictLine), ''].join(
            '\n',
          ),
        );
    }
  },
};
