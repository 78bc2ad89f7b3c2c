// What a file's first bytes say that it is, whatever its name.

import { Problem } from '../errors.ts';

export type Container = 'pdf' | 'zip' | 'text';

const OTHERS: [RegExp, string][] = [
  [
    /^\xd0\xcf.\xe0\xa1\xb1/,
    'is an Office file that has a password or is in the old format. Save it as .docx or .xlsx, with no password',
  ],
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF[^]{4}WEBP|II\*\0|MM\0\*)/,
    'is not a text file but a picture. Run it through text recognition (OCR) first',
  ],
  [/^\{\\rtf/, 'holds Rich Text. Save it as .docx'],
];
const WORDS = { pdf: 'a PDF', zip: 'a zip archive, as DOCX and XLSX files are' };

export function checkContainer(bytes: Uint8Array, name: string, expected: Container): void {
  const fail = (cause: string): Problem => new Problem('input', `${name} ${cause}.`);
  const head = String.fromCharCode(...bytes.subarray(0, 1024));
  const other = OTHERS.find(([pattern]) => pattern.test(head));
  if (other) throw fail(other[1]);
  // A PDF may have some bytes before its header, but a text may also speak of one.
  const pdf = expected === 'pdf' ? head.includes('%PDF-') : /^%PDF-\d/.test(head);
  const found = ['PK\x03\x04', 'PK\x05\x06'].includes(head.slice(0, 4))
    ? 'zip'
    : pdf
      ? 'pdf'
      : 'text';
  if (found === expected) return;
  if (found !== 'text')
    throw fail(`is mislabelled: it is ${WORDS[found]}. Give it the right extension`);
  if (/<(?:!doctype html|html)/i.test(head))
    throw fail(
      'is mislabelled: it is a web page, perhaps from a failed download. Download it again, or name it .html',
    );
  const type = name.slice(name.lastIndexOf('.') + 1).toUpperCase();
  throw fail(
    `is not a ${type} file: it is damaged or mislabelled. Save it again, or give it the right extension`,
  );
}
