// Bytes to text, in whichever encoding a file was saved.

import { analyse } from 'chardet';
import { Problem } from '../errors.ts';

/** Encodings of whole scripts, which chardet tells apart well given a line or two. */
const OTHER_SCRIPTS =
  /^(?:Shift_JIS|GB18030|Big5|EUC-JP|EUC-KR|KOI8-R|windows-125[1356]|ISO-8859-[5-8])$/;

function strictly(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    // Node 20 reads Windows-1252 as Latin-1, losing quotes and the euro sign, unless it streams.
    const decoder = new TextDecoder(encoding, { fatal: true });
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}

/** By its byte-order mark, or else by the zero bytes that spaces and punctuation leave. */
function utf16(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const head = bytes.subarray(0, 4096);
  const [even = 0, odd = 0] = [0, 1].map(
    (side) => head.filter((b, i) => !b && i % 2 === side).length,
  );
  if (Math.max(even, odd) < head.length / 10 + 5 * Math.min(even, odd)) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function legacy(bytes: Uint8Array): string | undefined {
  // Western text has its few high bytes one at a time; other scripts have them in runs.
  let high = 0;
  let paired = 0;
  const sample: number[] = [];
  for (let i = 0; i < bytes.length && sample.length < 50_000; i++) {
    const [before = 0, byte = 0, after = 0] = [bytes[i - 1], bytes[i], bytes[i + 1]];
    if (byte > 127 || before > 127) sample.push(byte);
    if (byte > 127) high++;
    if (byte > 127 && (before > 127 || after > 127)) paired++;
  }
  const guesses = paired > high / 2 ? analyse(Uint8Array.from(sample)) : [];
  for (const { name } of guesses.filter((guess) => OTHER_SCRIPTS.test(guess.name))) {
    const text = strictly(name, bytes);
    if (text !== undefined) return text;
  }
  return strictly('windows-1252', bytes);
}

/** Text has at most a stray zero, left by some export. */
function isBinary(text: string): boolean {
  const head = text.slice(0, 8192);
  return head.includes('\0') && (head.match(/[^\P{Cc}\s]/gu)?.length ?? 0) > 1 + head.length / 100;
}

/**
 * The text without a byte-order mark, with every line ending as `\n`. `declared` is the encoding that
 * the file names, which is believed unless the file is UTF-8 after all.
 */
export function decodeText(bytes: Uint8Array, name: string, declared = 'utf-8'): string {
  const wide = utf16(bytes);
  const text = wide
    ? strictly(wide, bytes)
    : (strictly('utf-8', bytes) ??
      strictly(declared.replace(/^utf-16.*/i, 'utf-8'), bytes) ??
      legacy(bytes));
  if (text === undefined || isBinary(text)) {
    throw new Problem('input', `${name} is not a text file, or is damaged. Save it as UTF-8 text.`);
  }
  // Files joined end to end keep a mark at each seam, and DOS tools close a file with Ctrl-Z.
  return text
    .replaceAll('\uFEFF', '')
    .replaceAll('\0', '')
    .replaceAll('\x1a', '')
    .replace(/\r+\n?/g, '\n');
}
