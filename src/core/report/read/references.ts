// The sources that a report names, each once, whether in its own list or only in a citation.

import type { Line } from './line.ts';
import type { Node } from './nodes.ts';
import { ADDRESS, pagesIn, plainAddress, YEAR } from './patterns.ts';

export interface Reference {
  key: string;
  /** As the report calls it: "[2]", "Smith, 2020" or "Reuters". */
  label: string;
  /** Its title, authors, file name and whatever else the report says of it. */
  text: string;
  /** A citation of it, in Markdown. Empty if the report has no way to cite it yet. */
  written: string;
  /** Whether it is in a list of sources. */
  listed: boolean;
  number?: number;
  address?: string;
  author?: string;
  year?: string;
  pages?: number[];
}

/** The name that a work is filed under: "Smith" of "Smith et al.", and of "Smith, J. & Lee, K.". */
function surname(authors: string): string {
  return authors
    .split(/,| (?:et al|and|&)\b| &/)[0]!
    .replace(/['’]s$|\.$/, '')
    .trim();
}

function workOf(authors: string, year: string): Reference {
  const [author, label] = [surname(authors), `${authors}, ${year}`];
  return { key: `${author} ${year}`, label, text: label, written: '', listed: false, author, year };
}

function addressIn({ text, wrappers }: Line): string | undefined {
  const linked = wrappers.find(({ address }) => address && !address.startsWith('#'))?.address;
  return linked ?? new RegExp(ADDRESS, 'iu').exec(text)?.[0];
}

export class References {
  /** With the labels that citations use, and their places in the Markdown. */
  readonly #listed: { label?: string; at: number; reference: Reference }[] = [];
  /** The keys of works that are plainly cited by author and year. */
  readonly #sure = new Set<string>();
  readonly #byKey = new Map<string, Reference>();

  constructor(
    nodes: readonly Node[],
    private readonly isSupplied: (reference: Reference) => boolean,
  ) {
    for (const node of nodes) if (node.kind === 'entry') this.#addEntry(node.line, node.label);
  }

  #addEntry(line: Line, label?: string): void {
    const earlier = /^ibid\b/i.test(line.text) ? this.#listed.at(-1)?.reference : undefined;
    const text =
      earlier?.text ?? line.text.replace(/\s+/g, ' ').replace(/(?:[\s,;]|↩\ufe0e?)+$/, '');
    const bare = label?.replace(/^\^/, '');
    const number = /^(?:\d+_)?(\d+)$/.exec(bare ?? '')?.[1];
    const year = new RegExp(`(?<![\\w/-])(?:${YEAR})(?![\\w/])`).exec(text)?.[0];
    const author = surname(text.split(/\.? \(|\. /)[0]!);
    const isAuthored = year && !label && author.length < 60;
    const reference: Reference = {
      key: `${label ?? ''} ${text}`,
      label: label ? `[${label}]` : isAuthored ? `${author}, ${year}` : '',
      text,
      written: label ? `[${label}]` : '',
      listed: true,
      number: number ? Number(number) : undefined,
      address: earlier?.address ?? addressIn(line),
      author,
      year,
      pages: pagesIn(line.text),
    };
    this.#listed.push({
      label: bare?.toLowerCase(),
      at: line.places[0]?.start ?? 0,
      reference: this.#once(reference),
    });
  }

  #once(reference: Reference): Reference {
    if (!this.#byKey.has(reference.key)) this.#byKey.set(reference.key, reference);
    return this.#byKey.get(reference.key)!;
  }

  /** Those in its lists come first. */
  get all(): Reference[] {
    return [...this.#byKey.values()];
  }

  /** Each section may have its own list, so the next one after the citation counts. */
  labelled(label: string, at: number): Reference | undefined {
    const found = this.#listed.filter((entry) => entry.label === label.toLowerCase());
    return (found.find((entry) => entry.at >= at) ?? found.at(-1))?.reference;
  }

  numbered(number: number, at: number, address?: string): Reference {
    const isSame = (other?: string): boolean =>
      !address || !other || plainAddress(other) === plainAddress(address);
    // A list with no numbers is counted from its top.
    const counted = this.#listed.every(({ label }) => !label)
      ? this.#listed[number - 1]?.reference
      : undefined;
    const listed = this.labelled(String(number), at) ?? counted;
    if (listed && isSame(listed.address)) {
      if (listed === counted) Object.assign(listed, { number, label: `[${number}]` });
      listed.address ??= address;
      return listed;
    }
    return this.#once({
      key: `${number} ${address ? plainAddress(address) : ''}`,
      label: `[${number}]`,
      text: address ?? '',
      written: '',
      listed: false,
      number,
      address,
    });
  }

  linked(address: string, label: string, title = ''): Reference {
    const plain = plainAddress(address);
    const listed = this.#listed.find(
      ({ reference }) => reference.address && plainAddress(reference.address) === plain,
    );
    const text = [...new Set([label, title, address].filter(Boolean))].join(', ');
    return (
      listed?.reference ??
      this.#once({ key: plain, label, text, written: '', listed: false, address })
    );
  }

  /** The entry in the list, if there is one. An acronym counts, if the entry gives it or spells it out. */
  listedAs(authors: string, year: string): Reference | undefined {
    const name = surname(authors);
    const isOwn = ({ text, author = '' }: Reference): boolean =>
      ` ${text.split(year || /\. /)[0]!.replace(/[^\p{L}\p{M}'’-]+/gu, ' ')} `.includes(
        ` ${name} `,
      ) || author.replace(/\P{Lu}/gu, '') === name;
    const found = this.#listed
      .map(({ reference }) => reference)
      .filter((one) => one.text.includes(year) && isOwn(one));
    return found.find(({ author }) => author === name) ?? found[0];
  }

  /** Whether such a work is listed, supplied or was plainly cited before. "Expo (2020)" is then no mere name and date. */
  isKnown(authors: string, year: string): boolean {
    const work = workOf(authors, year);
    return (
      this.listedAs(authors, year) !== undefined ||
      this.#sure.has(work.key) ||
      this.isSupplied(work)
    );
  }

  authored(authors: string, year: string, isSure = true): Reference {
    if (isSure) this.#sure.add(workOf(authors, year).key);
    return this.listedAs(authors, year) ?? this.#once(workOf(authors, year));
  }

  /** By its title or its file's name. */
  named(name: string): Reference {
    const listed = this.#listed.filter(({ reference }) =>
      reference.text.toLowerCase().includes(name.toLowerCase()),
    );
    return listed.length === 1
      ? listed[0]!.reference
      : this.#once({
          key: name.toLowerCase(),
          label: name,
          text: name,
          written: '',
          listed: false,
        });
  }
}
