// Chooses a reader by file name, and turns one file into blocks and passages. Each reader is loaded when it is needed.

import { messageOf, Problem } from '../errors.ts';
import type { Passage } from '../ports.ts';
import type { Read } from './blocks.ts';
import { checkFileSize, checkPassages } from './limits.ts';
import { Outline } from './outline.ts';
import { passagesOf } from './passages.ts';
import type { ReadOptions } from './reading.ts';
import { checkContainer } from './sniff.ts';
import { withCaptions } from './tables/captions.ts';
import { isText, READABLE, typeOf, type FileType } from './types.ts';

type Reader<Content> = (
  content: Content,
  outline: Outline,
  options: ReadOptions,
) => void | Promise<void>;

const OF_TEXT: Partial<Record<FileType, () => Promise<Reader<string>>>> = {
  html: async () => (await import('./markup/html.ts')).readHtml,
  markdown: async () => (await import('./markup/markdown.ts')).readMarkdown,
  text: async () => (await import('./text.ts')).readPlainText,
  csv: async () => (await import('./csv.ts')).readCsv,
  json: async () => (await import('./json.ts')).readJson,
};

const OF_BYTES: Partial<Record<FileType, () => Promise<Reader<Uint8Array>>>> = {
  pdf: async () => (await import('./pdf/read.ts')).readPdf,
  picture: async () => (await import('./scan/picture.ts')).readPicture,
  docx: async () => (await import('./office/docx.ts')).readDocx,
  pptx: async () => (await import('./office/pptx.ts')).readPptx,
  xlsx: async () => (await import('./office/xlsx.ts')).readXlsx,
  epub: async () => (await import('./markup/epub.ts')).readEpub,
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

/** Resolves to the encoding, if the file is text and not UTF-8. */
async function readInto(
  outline: Outline,
  bytes: Uint8Array,
  type: FileType,
  options: ReadOptions,
): Promise<string | undefined> {
  if (!isText(type)) return void (await (await OF_BYTES[type]!())(bytes, outline, options));
  const { text, encoding } = (await import('./decode.ts')).decode(
    bytes,
    outline.name,
    options.encoding,
  );
  if (text.includes('\ufffd'))
    outline.warn('Some characters could not be read, and stand as �. Try another encoding.');
  await (
    await OF_TEXT[type]!()
  )(text, outline, options);
  return encoding;
}

/** Refuses a file that cannot be what its name says. */
export function checkedType(bytes: Uint8Array, outline: Outline): FileType {
  const type = typeOf(outline.name);
  if (!type)
    throw outline.refusal(`is not a type that can be indexed. Save it as one of ${READABLE}`);
  if (bytes.length === 0) throw outline.refusal('is empty. Save or download it again');
  checkFileSize(bytes.length, outline.name);
  checkContainer(bytes, outline, type);
  return type;
}

export async function readBlocks(
  bytes: Uint8Array,
  outline: Outline,
  options: ReadOptions,
): Promise<Pick<Read, 'blocks' | 'encoding'>> {
  const type = checkedType(bytes, outline);
  const encoding = await readInto(outline, bytes, type, options).catch((error: unknown) => {
    if (!(error instanceof RangeError)) throw error;
    const cause = /stack/i.test(error.message)
      ? 'its parts are nested too deeply'
      : messageOf(error);
    throw outline.refusal(`could not be read, because ${cause}. Split it, or save it again`);
  });
  return { blocks: withCaptions(outline.blocks), encoding };
}

/** Any fault of the file's is an `input` Problem that names it. */
export async function readDocument(
  bytes: Uint8Array,
  name: string,
  options: ReadOptions,
): Promise<Read> {
  const outline = new Outline(name);
  const { blocks, encoding } = await readBlocks(bytes, outline, options);
  const found = passagesOf(blocks, name);
  const { warnings } = outline;
  if (found.length === 0)
    throw new Problem('input', [`${name} has no text. Leave it out.`, ...warnings].join(' '));
  checkPassages(found.length, name);
  if (outline.address) found[0]!.origin = outline.address;
  const byId = new Map<string, Passage>();
  for (const passage of found) {
    checkId(byId, passage);
    byId.set(passage.id, passage);
  }
  return { blocks, passages: [...byId.values()], warnings, ...(encoding && { encoding }) };
}
