// A Word document's styles and numbering. Much of what its author sees is set there, and not in the text.

import { numeral, symbolOf } from '../inline.ts';
import { child, childrenOf, valueAt, type Element } from '../markup/tree.ts';

const MAX_INHERITANCE = 20;

export class Styles {
  readonly #byId: Map<string | undefined, Element>;
  readonly #chains = new Map<string, Element[]>();

  constructor(styles: Element | undefined) {
    this.#byId = new Map(
      childrenOf(styles, 'style').map((style) => [style.attributes.styleId, style]),
    );
  }

  /** The style, and then those that it is based on. */
  chain(id: string | undefined): Element[] {
    if (id === undefined) return [];
    let chain = this.#chains.get(id);
    if (!chain) {
      this.#chains.set(id, (chain = []));
      for (
        let style = this.#byId.get(id);
        style && chain.length < MAX_INHERITANCE;
        style = this.#byId.get(valueAt(style, 'basedOn') ?? '')
      )
        chain.push(style);
    }
    return chain;
  }

  /** In lower case and with no spaces, as "heading1". Built-in names are English in every language. */
  nameOf(id: string | undefined): string {
    return (valueAt(this.chain(id)[0], 'name') ?? id ?? '').toLowerCase().replaceAll(' ', '');
  }

  /** The title is level 1, and goes above the first level of headings. Undefined for body text. */
  headingLevel(paragraph: Element): number | undefined {
    const id = valueAt(paragraph, 'pPr', 'pStyle');
    if (this.nameOf(id) === 'title') return 1;
    const named = /^heading([1-9])$/.exec(this.nameOf(id))?.[1];
    if (named) return Number(named) + 1;
    const level = [paragraph, ...this.chain(id)]
      .map((one) => valueAt(one, 'pPr', 'outlineLvl'))
      .find(Boolean);
    return Number(level) < 9 ? Number(level) + 2 : undefined;
  }
}

const NUMERALS: Record<string, string> = {
  lowerLetter: 'a',
  upperLetter: 'A',
  lowerRoman: 'i',
  upperRoman: 'I',
};

export class Numbering {
  readonly #lists: Map<string | undefined, Element>;
  readonly #designs: Map<string | undefined, Element>;
  /** The current number at each level. Lists of one design count on from one another. */
  readonly #counts = new Map<Element, number[]>();
  readonly #restarted = new Set<Element>();

  constructor(
    numbering: Element | undefined,
    private readonly styles: Styles,
  ) {
    const byId = (name: string): Map<string | undefined, Element> =>
      new Map(childrenOf(numbering, name).map((one) => [one.attributes[`${name}Id`], one]));
    [this.#lists, this.#designs] = [byId('num'), byId('abstractNum')];
  }

  #designOf(list: Element | undefined): Element | undefined {
    const design = this.#designs.get(valueAt(list, 'abstractNumId'));
    const [style] = this.styles.chain(valueAt(design, 'numStyleLink'));
    return style
      ? this.#designs.get(
          valueAt(this.#lists.get(valueAt(style, 'pPr', 'numPr', 'numId')), 'abstractNumId'),
        )
      : design;
  }

  /** Counts the paragraph, if it is in a list. A plain bullet has no marker. */
  next(paragraph: Element): { depth: number; marker?: string } | undefined {
    const style = valueAt(paragraph, 'pPr', 'pStyle');
    const setting = (name: string): string | undefined =>
      [paragraph, ...this.styles.chain(style)]
        .map((one) => valueAt(one, 'pPr', 'numPr', name))
        .find(Boolean);
    const list = this.#lists.get(setting('numId'));
    const design = this.#designOf(list);
    if (!design) return undefined;
    const ofStyle = childrenOf(design, 'lvl').find(
      (level) => style && valueAt(level, 'pStyle') === style,
    );
    const depth = Math.min(
      8,
      Math.abs(parseInt(setting('ilvl') ?? ofStyle?.attributes.ilvl ?? '') || 0),
    );
    const at = (parent: Element | undefined, name: string, level: number): Element | undefined =>
      childrenOf(parent, name).find(({ attributes }) => Number(attributes.ilvl) === level);
    const levelAt = (level: number): Element | undefined =>
      child(at(list, 'lvlOverride', level), 'lvl') ?? at(design, 'lvl', level);
    const startAt = (level: number): number =>
      Number(
        valueAt(at(list, 'lvlOverride', level), 'startOverride') ??
          valueAt(levelAt(level), 'start') ??
          1,
      );

    const counts = (this.#counts.get(design) ?? []).slice(0, depth + 1);
    const override = at(list, 'lvlOverride', depth);
    const restarts = child(override, 'startOverride') && !this.#restarted.has(override!);
    if (restarts) this.#restarted.add(override!);
    for (let level = 0; level < depth; level++) counts[level] ??= startAt(level);
    counts[depth] = restarts || counts[depth] === undefined ? startAt(depth) : counts[depth] + 1;
    this.#counts.set(design, counts);

    const [own, pattern] = [levelAt(depth), valueAt(levelAt(depth), 'lvlText') ?? ''];
    if (valueAt(own, 'numFmt') === 'bullet') {
      const sign =
        symbolOf(child(own, 'rPr', 'rFonts')?.attributes.ascii ?? '', pattern.charCodeAt(0)) ??
        pattern;
      return { depth, marker: /^[☑☒]$/.test(sign) || pattern === '☐' ? sign : undefined };
    }
    const marker = pattern.replace(/%([1-9])/g, (_, digit: string) => {
      const format = child(own, 'isLgl')
        ? ''
        : (valueAt(levelAt(Number(digit) - 1), 'numFmt') ?? '');
      const number = numeral(counts[Number(digit) - 1] ?? 1, NUMERALS[format] ?? '1');
      return format === 'none' ? '' : format === 'decimalZero' ? number.padStart(2, '0') : number;
    });
    return { depth, marker: marker.trim() };
  }
}
