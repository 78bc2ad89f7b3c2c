// Tells a question that no search can answer, because it is about the whole of a document. English only.

import { Problem } from '../../core/errors.ts';
import { sourceNameOf } from '../../core/passage.ts';
import type { Passage, Retriever } from '../../core/ports.ts';
import { count } from '../../core/text/units.ts';
import { terms } from '../../core/text/words.ts';
import type { Earlier } from '../follow-up.ts';

export const MAX_READ_PASSAGES = 5000;
const HITS = 5;

const POLITE = String.raw`^(?:(?:please|now|(?:can|could|would) you),? )*`;
const SUMMARY = new RegExp(
  String.raw`${POLITE}(?:summari[sz]e|sum up|tl;?dr|(?:(?:give|write)(?: me)? )?(?:an? )?(?:(?:short|brief|quick) )?(?:summary|overview)\b|what(?: is|['’]s)(?= .* about\??$)|what are (?:the|its) (?:main|key) (?:points|findings|takeaways|ideas))`,
  'i',
);
const EVERY = new RegExp(
  String.raw`${POLITE}(?:list|name|find|extract|show|give|what are)(?: me)? (?:all|every|each)\b(?: of)?(?: the)?`,
  'i',
);
const THE_DOCUMENT =
  /\b(?:(?:(?:mentioned|listed|named|given) )?(?:in|of|from) )?(?:this|that|the|these|my)(?: whole| entire)? (?:document|file|paper|report|pdf|text|article|contract|agreement|licen[cs]e|book|filing)s?\b|\b(?:please|briefly|for me|about\??$)/gi;

export interface Wish {
  kind: 'summary' | 'list';
  /** What it should be of. Empty for a summary of everything. */
  topic: string;
}

/** Words of the files' own names are no topic. */
export function wishOf(question: string, files: readonly string[] = []): Wish | undefined {
  const kind = SUMMARY.test(question) ? 'summary' : EVERY.test(question) ? 'list' : undefined;
  if (!kind) return undefined;
  const named = new Set(terms(files.join(' ').replace(/[_.]/g, ' ')));
  const words = files
    .reduce((text, file) => text.replace(file, ''), question)
    .replace(kind === 'summary' ? SUMMARY : EVERY, '')
    .replace(THE_DOCUMENT, '')
    .replace(/[\s.?!]+$/, '')
    .trim();
  const isTopic = terms(words.replace(/\b(?:annual )?reports?\b|\b\d+-[kq]\b/gi, '')).some(
    (term) => !named.has(term),
  );
  return { kind, topic: isTopic ? words : '' };
}

/** The one document that these passages are all from. A record is no part of one. */
function documentOf(passages: readonly Passage[]): string[] {
  const [first] = passages;
  return first?.source && passages.every((one) => sourceNameOf(one) === first.source)
    ? [first.source]
    : [];
}

async function meantFiles(
  question: string,
  retriever: Retriever,
  last?: Earlier,
): Promise<string[]> {
  const all = await retriever.files!();
  if (all.length === 1) return documentOf(await retriever.read!(all));
  const { hits, named } = await retriever.search(question, HITS);
  if (named) return named;
  const pointsBack = !wishOf(question)!.topic || /\b(?:this|that|it|its)\b/i.test(question);
  const before =
    last?.reading?.files ?? last?.files ?? documentOf(last?.passages?.slice(0, 1) ?? []);
  if (pointsBack && before.length > 0) return before;
  if (wishOf(question)!.topic) return documentOf(hits);
  throw new Problem(
    'input',
    'Which document? Name it in the question, or choose its file. Your own go in the Library.',
  );
}

/** The files to read whole. None if the question is an ordinary one, or is not about particular files. */
export async function filesToRead(
  question: string,
  retriever: Retriever,
  chosen: readonly string[] = [],
  turns: readonly Earlier[] = [],
): Promise<string[]> {
  if (!wishOf(question) || !retriever.read || !retriever.files) return [];
  const files =
    chosen.length > 0 ? [...chosen] : await meantFiles(question, retriever, turns.at(-1));
  const { length } = await retriever.read(files);
  if (length <= MAX_READ_PASSAGES) return files;
  throw new Problem(
    'input',
    `That would take reading ${count(length, 'passage')}, and the limit is ${MAX_READ_PASSAGES.toLocaleString('en')}. Choose fewer files, or ask a narrower question.`,
  );
}
