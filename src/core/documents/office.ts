// Opens the zip archive that a DOCX or XLSX file is, within the limit on its unpacked size.

import { unzipSync, zipSync } from 'fflate';
import { messageOf, Problem } from '../errors.ts';
import { formatBytes } from '../text/units.ts';
import { MAX_UNPACKED_BYTES } from './limits.ts';

const FOLDERS = { docx: 'word/', xlsx: 'xl/' } as const;
const XML = /\.(?:xml|rels)$/i;

/**
 * `read` gets the archive's XML, packed again with no compression. An entry cannot then unpack to
 * more than the archive said it would.
 */
export async function withXml<T>(
  bytes: Uint8Array,
  name: string,
  type: keyof typeof FOLDERS,
  read: (archive: Uint8Array<ArrayBuffer>) => Promise<T>,
): Promise<T> {
  const fail = (cause: string): Problem => new Problem('input', `${name} ${cause}.`);
  try {
    let size = 0;
    const entries: string[] = [];
    unzipSync(bytes, {
      filter({ name: entry, originalSize, size: packed }) {
        entries.push(entry);
        if (XML.test(entry)) size += Math.max(originalSize, packed);
        return false;
      },
    });
    const held = Object.entries(FOLDERS).find(([, folder]) =>
      entries.some((entry) => entry.startsWith(folder)),
    )?.[0];
    if (held !== type)
      throw fail(
        held
          ? `is mislabelled: it is a .${held} file. Give it that extension`
          : `is mislabelled: it is not a .${type} file. Save it as one`,
      );
    if (size > MAX_UNPACKED_BYTES)
      throw fail(
        `unpacks to ${formatBytes(size)}, and the limit is ${formatBytes(MAX_UNPACKED_BYTES)}. Split it into smaller files`,
      );
    return await read(
      zipSync(unzipSync(bytes, { filter: (entry) => XML.test(entry.name) }), { level: 0 }),
    );
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw fail(
      `is damaged (${messageOf(error).split('\n')[0]!.slice(0, 80)}). Open it and save it again`,
    );
  }
}
