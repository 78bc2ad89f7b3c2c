// Runs that come from elsewhere, in a file or a link: checked more closely than their shape alone.

import { parseRun, type Run } from '../answer/run.ts';
import { SELF_RAG_SETTINGS } from '../answer/strategies/self-rag/settings.ts';
import { messageOf, Problem } from '../core/errors.ts';
import { mixSeed } from '../core/random.ts';

/** Far above any real Run, and low enough that showing one cannot hang the page. */
const MAX_ENTRIES = 5000;
const MAX_ANSWER_CHARACTERS = 50_000;

function faultOf(run: Run): string | false {
  const { passages, sentences, tree = [], settings } = run;
  const known = (passage: number | null): boolean =>
    passage === null || (passage >= 1 && passage <= passages.length);
  const made = new Set<number | null>([null]);
  const inOrder = tree.every(
    ({ after, candidates }) =>
      made.has(after) &&
      candidates.every(({ id, passage }) => !made.has(id) && made.add(id) && known(passage)),
  );
  const [narrowest, widest] = SELF_RAG_SETTINGS.beam.limits;
  const beam = settings.self_rag?.beam ?? narrowest;
  const cited = sentences.every(
    ({ citations, evidence }) =>
      new Set(citations).size === citations.length &&
      [...citations, ...evidence.map(({ passage }) => passage)].every(known),
  );
  const placed = sentences.every(
    ({ place }) =>
      place?.kind !== 'cell' || (place.column >= 1 && place.column < place.head.length),
  );
  const texts = [run.answer, run.draft?.text ?? ''];
  const large =
    [passages.length, sentences.length, made.size, tree.length].some(
      (length) => length > MAX_ENTRIES,
    ) || texts.some((text) => text.length > MAX_ANSWER_CHARACTERS);
  if (Number.isNaN(Date.parse(run.created))) return 'it has no date';
  if (!cited) return 'it cites a passage that it does not have';
  if (!placed) return 'its table does not hold together';
  if (!inOrder || beam < narrowest || beam > widest)
    return 'its search tree does not hold together';
  return large && 'it is far larger than any answer';
}

/** `place` opens a message. */
export function checkRun(value: unknown, place: string): Run {
  let run: Run;
  try {
    run = parseRun(value);
  } catch (error) {
    throw new Problem('input', `${place}: ${messageOf(error)}`);
  }
  const fault = faultOf(run);
  if (fault) throw new Problem('input', `${place} is a damaged Run: ${fault}. Export it again.`);
  return run;
}

/** The same for the same Run, so that importing one twice keeps it once. Later ones sort later. */
export function runId({ created, question, answer, strategy, seed }: Run): string {
  return `${Date.parse(created).toString(36)}-${mixSeed(question, answer, strategy, seed).toString(36)}`;
}
