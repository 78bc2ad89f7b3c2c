// Opens the zip archive that an Office file or an EPUB is, within the limit on its unpacked size.

import { strFromU8, unzipSync } from 'fflate';
import { messageOf, type Problem } from '../errors.ts';
import { formatBytes } from '../text/units.ts';
import { MAX_DOCUMENT_XML, MAX_WORKBOOK_XML } from './limits.ts';
import { childrenOf, descendants, parseTree, type Element } from './markup/tree.ts';
import type { Outline } from './outline.ts';

/** What only a file of each type has in it. */
const SIGNS = { docx: 'word/', xlsx: 'xl/', pptx: 'ppt/', epub: 'META-INF/container.xml' } as const;
const MARKUP = /\.(?:xml|rels|opf|x?html?|css)$/i;

export interface Link {
  /** The last word of its type, such as "styles". */
  type: string;
  path: string;
}

export class Zipped {
  readonly #parts: Record<string, Uint8Array>;

  constructor(
    bytes: Uint8Array,
    private readonly outline: Outline,
    type: keyof typeof SIGNS,
  ) {
    const limit = type === 'xlsx' ? MAX_WORKBOOK_XML : MAX_DOCUMENT_XML;
    const entries: string[] = [];
    let size = 0;
    // An entry cannot unpack to more than the archive says it will.
    this.#unzip(bytes, ({ name: entry, originalSize, size: packed }) => {
      entries.push(entry);
      if (MARKUP.test(entry)) size += Math.max(originalSize, packed);
      return false;
    });
    const held = Object.entries(SIGNS).find(([, sign]) =>
      entries.some((entry) => entry.startsWith(sign)),
    )?.[0];
    if (held !== type)
      throw this.outline.refusal(
        held
          ? `is mislabelled: it is a .${held} file. Give it that extension`
          : `is mislabelled: it is not a .${type} file. Save it as one`,
      );
    if (size > limit)
      throw this.outline.refusal(
        `unpacks to ${formatBytes(size)}, and the limit is ${formatBytes(limit)}. Split it into smaller files`,
      );
    this.#parts = this.#unzip(bytes, (entry) => MARKUP.test(entry.name));
  }

  #damaged(cause: string): Problem {
    return this.outline.refusal(`is damaged (${cause.slice(0, 80)}). Open it and save it again`);
  }

  #unzip(
    bytes: Uint8Array,
    filter: (entry: { name: string; size: number; originalSize: number }) => boolean,
  ): Record<string, Uint8Array> {
    try {
      return unzipSync(bytes, { filter });
    } catch (error) {
      throw this.#damaged(messageOf(error));
    }
  }

  has(path: string): boolean {
    return Object.hasOwn(this.#parts, path);
  }

  text(path: string): string {
    if (!this.has(path)) throw this.#damaged(`${path} is missing`);
    return strFromU8(this.#parts[path]!);
  }

  /** The parser forgives anything, so a part that was cut short has to be noticed here. */
  xml(path: string, take?: (element: Element, parent: Element) => boolean): Element {
    const text = this.text(path);
    const [, name = '', empty] =
      /<([\w:.-]+)(?:"[^"]*"|'[^']*'|[^>"'/])*(\/)?>/.exec(text.slice(0, 1e5)) ?? [];
    if (!empty && !text.slice(-1000).includes(`</${name}`))
      throw this.#damaged(`${path} is cut short`);
    const [root] = childrenOf(parseTree(text, { take }));
    if (!root) throw this.#damaged(`${path} is not XML`);
    return root;
  }

  /** The path of what the part at `from` refers to as `target`. */
  resolve(from: string, target: string): string {
    const base = `file:///${from}`;
    const path = URL.canParse(target, base) ? new URL(target, base).pathname.slice(1) : '';
    return path.replace(/(?:%[\da-f]{2})+/gi, (bytes) =>
      new URLSearchParams(`n=${bytes}`).get('n')!,
    );
  }

  #relationships(from: string): Element[] {
    const list = from.replace(/[^/]*$/, '_rels/$&.rels');
    return this.has(list) ? descendants(this.xml(list), 'Relationship') : [];
  }

  /** The addresses outside the file that an Office part refers to, by their ids. */
  addresses(from: string): Map<string, string> {
    return new Map(
      this.#relationships(from)
        .filter(({ attributes }) => attributes.TargetMode === 'External')
        .map(({ attributes: { Id = '', Target = '' } }) => [Id, Target]),
    );
  }

  /** The parts within the file that it refers to, by their ids. */
  links(from: string): Map<string, Link> {
    return new Map(
      this.#relationships(from)
        .filter(({ attributes }) => attributes.TargetMode !== 'External')
        .map(({ attributes: { Id = '', Type = '', Target = '' } }) => [
          Id,
          { type: Type.replace(/.*\//, ''), path: this.resolve(from, Target) },
        ]),
    );
  }

  /** The first part of this type that `from` refers to, or else the one at the usual place. */
  linked(from: string, type: string, usual = ''): string | undefined {
    const path = [...this.links(from).values()].find((link) => link.type === type)?.path ?? usual;
    return this.has(path) ? path : undefined;
  }
}
