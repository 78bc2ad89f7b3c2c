// Chooses a reader by file name and turns one file into passages.

import { Problem } from '../errors.ts';
import type { Passage } from '../ports.ts';
import { chunkSections } from './chunk.ts';
import { decodeText } from './decode.ts';
import { readMarkdown, readPlainText } from './prose.ts';
import { readRecords, requiredText, textField } from './records.ts';

type Reader = (text: string, name: string) => Passage[];

/** A record with an id is kept whole under it. One without is a document, and is chunked. */
const records: Reader = (text, name) =>
  readRecords(text, name).flatMap((row, i) => {
    const body = requiredText(row, 'text', 'contents', 'content', 'body');
    const title = textField(row, 'title') ?? '';
    const id = textField(row, 'id', '_id');
    if (id) return [{ id, title, text: body, source: name }];
    return chunkSections(name, [{ headings: title ? [title] : [], text: body }]).map(
      (passage, part) => ({ ...passage, id: `${name}#${i + 1}.${part + 1}` }),
    );
  });
const markdown: Reader = (text, name) => chunkSections(name, readMarkdown(text));
const plain: Reader = (text, name) => chunkSections(name, readPlainText(text));

const READERS = new Map<string, Reader>([
  ['txt', plain],
  ['md', markdown],
  ['markdown', markdown],
  ['json', records],
  ['jsonl', records],
  ['ndjson', records],
]);

export const READABLE = [...READERS.keys()].map((extension) => `.${extension}`).join(', ');

function readerFor(name: string): Reader | undefined {
  return READERS.get(name.slice(name.lastIndexOf('.') + 1).toLowerCase());
}

export function isReadable(name: string): boolean {
  return readerFor(name) !== undefined;
}

export function readDocument(bytes: Uint8Array, name: string): Passage[] {
  const reader = readerFor(name);
  if (!reader) {
    throw new Problem(
      'input',
      `${name} is not a type that can be indexed. Save it as one of ${READABLE}.`,
    );
  }
  const passages = reader(decodeText(bytes, name), name);
  if (passages.length === 0) throw new Problem('input', `${name} has no text. Leave it out.`);
  return passages;
}
