// Turns the file of a report into Markdown. One that is Markdown or plain text stays as it was written.

import { decode } from '../documents/decode.ts';
import { checkedType, readBlocks } from '../documents/read.ts';
import type { ReadOptions } from '../documents/reading.ts';
import { isText, typeOf } from '../documents/types.ts';
import type { Draft } from './given.ts';
import { checkLength } from './limits.ts';
import { markdownOfHtml } from './read/html.ts';
import { CitingOutline, markdownOfBlocks } from './write/blocks.ts';

/** A web page is mostly markup, so it may be longer than a report. */
const MAX_HTML_CHARACTERS = 5e6;

function isReportFile(name: string): boolean {
  return ['markdown', 'text', 'html', 'docx', 'pdf', 'picture'].includes(typeOf(name)!);
}

function ofText(bytes: Uint8Array, outline: CitingOutline, chosen?: string): string {
  const { written, encoding } = decode(bytes, outline.name, chosen);
  if (encoding) outline.warn(`It was read as ${encoding}.`);
  if (written.includes('\ufffd'))
    outline.warn('Some characters could not be read, and stand as �. Save it as UTF-8.');
  if (typeOf(outline.name) !== 'html') return written;
  if (written.length > MAX_HTML_CHARACTERS)
    throw outline.refusal('is too large a page. Copy the report from it, and paste that');
  return markdownOfHtml(written);
}

export async function draftOf(
  bytes: Uint8Array,
  name: string,
  options: ReadOptions,
): Promise<Draft> {
  const outline = new CitingOutline(name);
  if (!isReportFile(name))
    throw outline.refusal('cannot be checked as a report. Save it as .md, .txt, .docx or .pdf');
  const read = isText(checkedType(bytes, outline))
    ? { markdown: ofText(bytes, outline, options.encoding) }
    : markdownOfBlocks((await readBlocks(bytes, outline, options)).blocks, outline);
  if (!read.markdown.trim()) throw outline.refusal('has no text. Choose another file');
  const draft = { name, ...read, notes: outline.warnings };
  checkLength(draft);
  return draft;
}
