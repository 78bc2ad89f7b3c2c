// Reads the records of a large UTF-8 file one at a time, so that only what the caller keeps is held.

import { Problem } from '../errors.ts';
import { formatBytes } from '../text/units.ts';
import { readRecords, type Row } from './records.ts';

/** A file on disk or in the page. */
export interface DataFile {
  name: string;
  size: number;
  stream(): AsyncIterable<Uint8Array>;
}

/** Up to here a file is read whole, and may be in any encoding. */
export const WHOLE_BYTES = 16e6;
const MAX_RECORD_BYTES = 256e6;
const [NEWLINE, QUOTE, BACKSLASH, OPEN, CLOSE, OPEN_LIST, CLOSE_LIST] = [...'\n"\\{}[]'].map((c) =>
  c.charCodeAt(0),
);
const BETWEEN = new Set([...new TextEncoder().encode('\uFEFF, \t\r\n\x1a')]);

/** JSON Lines or an array of objects. `{"data": […]}` is one record until it is parsed. */
export async function* streamRecords(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
): AsyncGenerator<Row> {
  const decoder = new TextDecoder();
  let record = '';
  let [line, firstLine, depth, openLists] = [1, 1, 0, 0];
  let [inText, escaped] = [false, false];
  const fail = (at: number, cause: string): Problem =>
    new Problem('input', `${name}, line ${at}: ${cause}.`);

  for await (const chunk of chunks) {
    let start = 0;
    for (let i = 0; i < chunk.length; i++) {
      const byte = chunk[i]!;
      if (byte === NEWLINE) line++;
      if (inText) {
        inText = byte !== NEWLINE && (escaped || byte !== QUOTE);
        escaped = !escaped && byte === BACKSLASH;
      } else if (byte === OPEN) {
        if (depth++ === 0) [start, firstLine] = [i, line];
      } else if (depth > 0) {
        inText = byte === QUOTE;
        if (byte === CLOSE && --depth === 0) {
          const whole = record + decoder.decode(chunk.subarray(start, i + 1));
          record = '';
          yield* readRecords(whole, name, firstLine);
        }
      } else if (byte === OPEN_LIST || byte === CLOSE_LIST) {
        openLists += byte === OPEN_LIST ? 1 : -1;
      } else if (!BETWEEN.has(byte)) {
        throw fail(
          line,
          'a file this large must be JSON objects in UTF-8. Save it so, or split it',
        );
      }
    }
    if (depth > 0) record += decoder.decode(chunk.subarray(start), { stream: true });
    if (record.length > MAX_RECORD_BYTES) {
      throw fail(firstLine, `one record is over ${formatBytes(MAX_RECORD_BYTES)}. Split it`);
    }
  }
  if (depth > 0 || openLists > 0) {
    throw fail(firstLine, 'the file ends in the middle of its JSON. Download or save it again');
  }
}

export async function wholeText(file: DataFile): Promise<string> {
  const chunks: BlobPart[] = [];
  for await (const chunk of file.stream()) chunks.push(chunk as Uint8Array<ArrayBuffer>);
  const { decodeText } = await import('./decode.ts');
  return decodeText(new Uint8Array(await new Blob(chunks).arrayBuffer()), file.name);
}

export async function* rowsOfFile(file: DataFile): AsyncGenerator<Row> {
  yield* file.size > WHOLE_BYTES
    ? streamRecords(file.stream(), file.name)
    : readRecords(await wholeText(file), file.name);
}
