import { readItems, type Item } from '../core/documents/items.ts';
import type { Retriever, Verifier } from '../core/ports.ts';
import { readAnswer, writeAnswer } from '../core/text/answer.ts';
import { describeUnanswered, isAnswered } from '../core/verify/answered.ts';
import { audit, type Audit } from '../core/verify/audit.ts';
import { languageWarning } from '../core/verify/language.ts';
import { tally, withAccepted, writeReport } from '../core/verify/report.ts';
import { checkSentences } from '../core/verify/verdicts.ts';
import type { Command } from '../terminal/arguments.ts';
import { chooseVerifier, MODEL_FLAGS, VERIFIER_FLAG } from '../terminal/choices.ts';
import { readInput } from '../terminal/input.ts';
import { note, print, printJson, verdictLine } from '../terminal/output.ts';
import { INDEX_FLAGS, openSearch } from '../terminal/ports.ts';

async function checkItem(
  { output, docs, question }: Item,
  verifier: Verifier,
  repair: boolean,
  retriever?: Retriever,
): Promise<Audit> {
  const written = readAnswer(output, docs.length);
  const sources = docs.map((doc, i) => ({ id: `Source ${i + 1}`, ...doc }));
  if (repair) return audit(written, sources, verifier, { question, retriever });
  const checked = await checkSentences(written, sources, verifier, undefined, question);
  return { sources, findings: checked.map((sentence) => ({ sentence, suggestion: null })) };
}

export const checkCommand: Command = {
  summary: 'Give a verdict on each sentence of cited answers from anywhere',
  usage: 'check FILE [options]',
  notes:
    'FILE holds items as JSON Lines, an array or {"data": [...]}; "-" is standard input. An item:\n' +
    '  {"id": "a", "output": "Lima is the capital [1].", "docs": [{"title": "Peru", "text": "..."}]}',
  flags: {
    repair: { help: 'Correct, trim and add citations, with no language model' },
    ...INDEX_FLAGS,
    index: { value: 'DIR', help: 'Repair, and search this index too; "docs" is then optional' },
    report: { help: 'Print the evidence for each sentence as well' },
    ...MODEL_FLAGS,
    verifier: VERIFIER_FLAG,
  },
  examples: [
    'check answers.jsonl --profile small',
    'check answers.jsonl --repair --report',
    'check answers.json --verifier overlap --json',
  ],

  async run(args) {
    const file = args.only('file of answers');
    const load = chooseVerifier(args);
    const searching = args.text('index') !== undefined;
    const repair = searching || args.has('repair');
    const items = await readInput(file, (text, name) => readItems(text, name, !searching));
    const retriever = searching ? await openSearch(args) : undefined;
    const verifier = await load();

    for (const item of items) {
      const { id, question } = item;
      const result = await checkItem(item, verifier, repair, retriever);
      const sentences = withAccepted(result.findings, () => true);
      const warning = await languageWarning(sentences, result.sources, verifier);
      if (warning) note(`Warning: ${id}: ${warning}`);
      const answered = question?.trim()
        ? await isAnswered(question, sentences, result.sources, verifier)
        : undefined;
      const beside = answered === false ? [describeUnanswered(sentences)].filter(Boolean) : [];
      if (args.has('json')) {
        const repaired = repair && { output: writeAnswer(sentences) };
        printJson({
          id,
          sentences,
          answered,
          ...repaired,
          ...(searching && { docs: result.sources }),
        });
      } else if (args.has('report')) {
        print(
          writeReport(result, () => true, [`Item ${id}, checked by ${verifier.id}.`, ...beside]),
        );
      } else {
        const found = result.sources
          .map(({ id, title }, i) => `[${i + 1}] ${title || id}`)
          .slice(item.docs.length);
        const heading = `${id}: ${tally(sentences) || 'no claims'}`;
        print([heading, ...sentences.map(verdictLine), ...beside, ...found, ''].join('\n'));
      }
    }
  },
};
