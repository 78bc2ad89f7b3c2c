// `check` for answers that come with their numbered passages.

import { decode } from '../../core/documents/decode.ts';
import { readItems } from '../../core/documents/items.ts';
import type { Verifier } from '../../core/ports.ts';
import { checkAnswer, sentencesOfAnswer } from '../../core/report/answer.ts';
import { writeMarkdown } from '../../core/report/write/markdown.ts';
import { textOfAnswer } from '../../core/report/write/text.ts';
import { describeUnanswered, isAnswered } from '../../core/verify/answered.ts';
import { tally } from '../../core/verify/report.ts';
import type { CheckedSentence } from '../../core/verify/verdicts.ts';
import type { Arguments } from '../../terminal/arguments.ts';
import { note, print, printJson, verdictLine } from '../../terminal/output.ts';
import { openSearch } from '../../terminal/ports.ts';

/** Resolves to the sentences of them all. */
export async function checkItems(
  { bytes, name }: { bytes: Uint8Array; name: string },
  args: Arguments,
  load: () => Promise<Verifier>,
): Promise<CheckedSentence[]> {
  if (args.has('out')) throw args.misuse('--out is for a report. For items, use --json');
  const searching = args.text('index') !== undefined;
  const repair = searching || args.has('repair');
  const items = readItems(decode(bytes, name, args.text('encoding')).text, name, !searching);
  const retriever = searching ? await openSearch(args) : undefined;
  const verifier = await load();

  const all: CheckedSentence[][] = [];
  for (const { id, question, output, docs } of items) {
    const given = docs.map((doc, i) => ({ id: `Source ${i + 1}`, ...doc }));
    const report = await checkAnswer(output, given, verifier, {
      question,
      retriever,
      suggests: repair,
    });
    const [sentences, { passages }] = [sentencesOfAnswer(report), report];
    all.push(sentences);
    for (const warning of report.notes) note(`Warning: ${id}: ${warning}`);
    const answered = question?.trim()
      ? await isAnswered(question, sentences, passages, verifier)
      : undefined;
    const beside = answered === false ? [describeUnanswered(sentences)].filter(Boolean) : [];
    if (args.has('json')) {
      const repaired = repair && { output: writeMarkdown(report) };
      printJson({ id, sentences, answered, ...repaired, ...(searching && { docs: passages }) });
    } else if (args.has('report')) {
      print(textOfAnswer(report, [`Item ${id}, checked by ${verifier.id}.`, ...beside]));
    } else {
      const found = passages
        .map((one, i) => `[${i + 1}] ${one.title || one.id}`)
        .slice(docs.length);
      const heading = `${id}: ${tally(sentences) || 'no claims'}`;
      print([heading, ...sentences.map(verdictLine), ...beside, ...found, ''].join('\n'));
    }
  }
  return all.flat();
}
