// Bytes to text, in whichever encoding a file was saved.

import { Buffer } from 'buffer';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { Problem } from '../errors.ts';

export interface Decoded {
  /** With no byte-order mark, and with every line ending as `\n`. */
  text: string;
  /** The same, with the file's own line endings. */
  written: string;
  /** Absent if the file is UTF-8, as plain ASCII also is. */
  encoding?: string;
}

export function checkEncoding(encoding: string): void {
  if (iconv.encodingExists(encoding)) return;
  throw new Problem(
    'input',
    `"${encoding}" is not an encoding that can be read. Name one such as utf-8, windows-1250 or shift_jis.`,
  );
}

/** `chosen` is the encoding, if the person has named it. */
export function decode(bytes: Uint8Array, name: string, chosen?: string): Decoded {
  const options = {
    encodingEra: chardet.EncodingEra.MODERN_WEB,
    preferSuperset: true,
    maxBytes: bytes.length || 1,
  };
  // The library names none for what it takes for a binary file, as it does any text that starts "BMI".
  const encoding = (chosen ?? chardet.detect(bytes, options).encoding ?? 'utf-8').replace(
    /-sig$/i,
    '',
  );
  const text = iconv.encodingExists(encoding)
    ? iconv.decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), encoding)
    : undefined;
  // Text has at most a stray zero, left by some export.
  if (text === undefined || /\0[^]*\0|\ufffd[^]*\ufffd/.test(text.slice(0, 64)))
    throw new Problem(
      'input',
      `${name} is not a text file in ${encoding}, or is damaged. Save it as UTF-8 text, or name its encoding.`,
    );
  // Files joined end to end keep a mark at each seam, and DOS tools close a file with Ctrl-Z.
  // eslint-disable-next-line no-control-regex
  const written = text.replace(/[\ufeff\0\x1a]/g, '');
  return {
    text: written.replace(/\r+\n|\r/g, '\n'),
    written,
    ...(!/^utf-?8$/i.test(encoding) && /[^\p{ASCII}]/u.test(text) && { encoding }),
  };
}

export function decodeText(bytes: Uint8Array, name: string): string {
  return decode(bytes, name).text;
}
