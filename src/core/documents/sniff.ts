// What a file's first bytes say that it is, whatever its name.

import type { Outline } from './outline.ts';
import { isText, type FileType } from './types.ts';

const UNREADABLE: [RegExp, string][] = [
  [
    /^\xd0\xcf.\xe0\xa1\xb1/,
    'is an Office file that has a password or is in the old format. Save it as .docx, .xlsx or .pptx, with no password',
  ],
  [
    /^(?:GIF8[79]a|RIFF[^]{4}WEBP|II\*\0|MM\0\*|[^]{4}ftyp(?:hei|mif|avif))/,
    'is a picture of a type that cannot be read. Save it as .png or .jpg',
  ],
  [/^\{\\rtf/, 'holds Rich Text. Save it as .docx'],
];

const CONTAINERS = {
  pdf: { start: /^%PDF-\d/, words: 'a PDF' },
  // eslint-disable-next-line no-control-regex
  zip: { start: /^PK(?:\x03\x04|\x05\x06)/, words: 'a zip archive, as Office and EPUB files are' },
  picture: { start: /^(?:\x89PNG|\xff\xd8\xff)/, words: 'a picture' },
};

export function checkContainer(bytes: Uint8Array, outline: Outline, type: FileType): void {
  const head = String.fromCharCode(...bytes.subarray(0, 1024));
  const other = UNREADABLE.find(([pattern]) => pattern.test(head));
  if (other) throw outline.refusal(other[1]);
  const expected = isText(type)
    ? undefined
    : CONTAINERS[type === 'pdf' || type === 'picture' ? type : 'zip'];
  const found = Object.values(CONTAINERS).find(({ start }) => start.test(head));
  // A PDF may have some bytes before its header, but a text may also speak of one.
  if (found === expected || (!found && type === 'pdf' && head.includes('%PDF-'))) return;
  if (found)
    throw outline.refusal(`is mislabelled: it is ${found.words}. Give it the right extension`);
  if (/<(?:!doctype html|html)/i.test(head))
    throw outline.refusal(
      'is mislabelled: it is a web page, perhaps from a failed download. Download it again, or name it .html',
    );
  const extension = outline.name.slice(outline.name.lastIndexOf('.') + 1).toUpperCase();
  throw outline.refusal(
    `is not a ${extension} file: it is damaged or mislabelled. Save it again, or give it the right extension`,
  );
}
