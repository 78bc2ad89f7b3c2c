// Chooses a reader by file name and turns one file into passages. Each reader is loaded when it is needed.

import { messageOf, Problem } from '../errors.ts';
import type { Passage } from '../ports.ts';
import { chunkSections } from './chunk.ts';
import { decodeText } from './decode.ts';
import { checkFileSize, checkPassages } from './limits.ts';
import type { OpenPdf } from './pdf/pages.ts';
import { checkContainer } from './sniff.ts';
import { READABLE, typeOf, type FileType } from './types.ts';

export interface ReadOptions {
  /** Node and browsers start pdf.js in different ways. */
  openPdf: OpenPdf;
  /** Pages, for a PDF. */
  onProgress?(done: number, total: number): void;
}

export interface Read {
  passages: Passage[];
  /** What was left out, such as scanned pages. */
  warnings: string[];
}

type Reader = (
  bytes: Uint8Array,
  name: string,
  options: ReadOptions,
  warnings: string[],
) => Promise<Passage[]>;

const READERS: Record<FileType, Reader> = {
  async pdf(bytes, name, options, warnings) {
    const { readPdf } = await import('./pdf/read.ts');
    return chunkSections(name, await readPdf(bytes, name, options, warnings));
  },
  docx: async (bytes, name) =>
    chunkSections(name, await (await import('./docx.ts')).readDocx(bytes, name)),
  async html(bytes, name) {
    const head = String.fromCharCode(...bytes.subarray(0, 2048));
    const declared = /<meta[^>]+charset=["']?([\w-]+)/i.exec(head)?.[1];
    return chunkSections(
      name,
      (await import('./html.ts')).readHtml(decodeText(bytes, name, declared)),
    );
  },
  markdown: async (bytes, name) =>
    chunkSections(name, (await import('./prose.ts')).readMarkdown(decodeText(bytes, name))),
  text: async (bytes, name) =>
    chunkSections(name, (await import('./prose.ts')).readPlainText(decodeText(bytes, name))),
  async csv(bytes, name) {
    const rows = (await import('./csv.ts')).readCsv(decodeText(bytes, name), name);
    return (await import('./sheet.ts')).sheetPassages(name, [{ rows }]);
  },
  async xlsx(bytes, name) {
    const sheets = await (await import('./xlsx.ts')).readXlsx(bytes, name);
    return (await import('./sheet.ts')).sheetPassages(name, sheets);
  },
  json: async (bytes, name) =>
    (await import('./json.ts')).jsonPassages(decodeText(bytes, name), name),
};

/** A record may come twice, but an id may not stand for two. */
export function checkId(byId: ReadonlyMap<string, Passage>, passage: Passage): void {
  const twin = byId.get(passage.id);
  if (!twin || (twin.text === passage.text && twin.title === passage.title)) return;
  throw new Problem(
    'input',
    `${passage.source}: the id "${passage.id}" is already used, for other text, in ${twin.source}. ` +
      'Give each record its own id.',
  );
}

/** Any fault of the file's is an `input` Problem that names it. */
export async function readDocument(
  bytes: Uint8Array,
  name: string,
  options: ReadOptions,
): Promise<Read> {
  const fail = (cause: string): Problem => new Problem('input', `${name} ${cause}.`);
  const type = typeOf(name);
  if (!type) throw fail(`is not a type that can be indexed. Save it as one of ${READABLE}`);
  if (bytes.length === 0) throw fail('is empty. Save or download it again');
  checkFileSize(bytes.length, name);
  checkContainer(
    bytes,
    name,
    type === 'pdf' ? type : type === 'docx' || type === 'xlsx' ? 'zip' : 'text',
  );

  const warnings: string[] = [];
  const found = await READERS[type](bytes, name, options, warnings).catch((error: unknown) => {
    // Parsers run out of stack on nesting that no real document has.
    throw error instanceof RangeError
      ? fail(`could not be read (${messageOf(error)}). Split it, or save it again`)
      : error;
  });
  if (found.length === 0) throw fail('has no text. Leave it out');
  checkPassages(found.length, name);
  const byId = new Map<string, Passage>();
  for (const passage of found) {
    checkId(byId, passage);
    byId.set(passage.id, passage);
  }
  return { passages: [...byId.values()], warnings };
}
