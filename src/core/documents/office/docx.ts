// Reads a Word document as its author sees it with every change accepted.

import { called, checkBox, symbolOf } from '../inline.ts';
import {
  child,
  childrenOf,
  descendants,
  switchAt,
  textIn,
  valueAt,
  type Element,
} from '../markup/tree.ts';
import { mathText } from '../math.ts';
import type { Outline } from '../outline.ts';
import { gridOf, type Spanning } from '../tables/grid.ts';
import { addTable } from '../tables/shape.ts';
import { Zipped } from '../zipped.ts';
import { addGraphics } from './graphics.ts';
import { Numbering, Styles } from './word-styles.ts';

const SIGNS: Record<string, string> = { tab: ' ', ptab: ' ', br: ' ', cr: ' ', noBreakHyphen: '-' };

/** A paragraph while its runs are being read. */
interface Line {
  text: string;
  /** Raised text that has not been written yet. Word may cut "10⁻¹²" into several runs. */
  above: string;
  /** Whether any of its words are not bold. */
  plain: boolean;
  /** Whether the last run was left out, so that a stretch of them counts once. */
  omitting: boolean;
  /** Text boxes and charts, which follow the paragraph that they are tied to. */
  drawings: Element[];
  styles: Element[];
}

/** A field that has been opened. Its instructions come first, and the author does not see them. */
interface Field {
  instructions: string;
  /** Once they have ended: the line, and where in it the field's own words start. */
  shown?: { line?: Line; from: number };
}

function addressIn(instructions = ''): string | undefined {
  return /^\s*HYPERLINK +"([^"]+)"/.exec(instructions)?.[1];
}

/** What a box or a list in an old form is set to. Its text fields hold their answers as ordinary runs. */
function formValue(field: Element | undefined): string {
  const [box, list] = [child(field, 'checkBox'), child(field, 'ddList')];
  if (box) return checkBox(switchAt(box, 'checked') ?? switchAt(box, 'default') ?? false);
  return (
    childrenOf(list, 'listEntry')[Number(valueAt(list, 'result') ?? valueAt(list, 'default') ?? 0)]
      ?.attributes.val ?? ''
  );
}

class Reader {
  readonly #styles: Styles;
  readonly #numbering: Numbering;
  /** By "footnote 2" or "endnote 2". */
  readonly #notes = new Map<string, Element>();
  /** Where the body's links lead, by their ids. The notes have ids of their own. */
  readonly #bodyAddresses: ReadonlyMap<string, string>;
  readonly #noteAddresses = new Map<Element, string>();
  readonly #fields: Field[] = [];
  /** The start of a paragraph whose end was deleted, so that it runs on into the next. */
  #carried = '';
  #plain = false;

  constructor(
    private readonly file: Zipped,
    private readonly path: string,
    private readonly outline: Outline,
  ) {
    const part = (type: string): Element | undefined => {
      const found = file.linked(path, type, `word/${type}.xml`);
      return found ? file.xml(found) : undefined;
    };
    this.#styles = new Styles(part('styles'));
    this.#numbering = new Numbering(part('numbering'), this.#styles);
    this.#bodyAddresses = file.addresses(path);
    for (const type of ['footnotes', 'endnotes']) {
      const [notes, addresses] = [
        part(type),
        file.addresses(path.replace(/[^/]*$/, `${type}.xml`)),
      ];
      for (const note of childrenOf(notes))
        this.#notes.set(`${note.name} ${note.attributes.id}`, note);
      for (const link of descendants(notes, 'hyperlink'))
        this.#noteAddresses.set(link, addresses.get(link.attributes.id!) ?? '');
    }
    outline.leaveOut('comments', childrenOf(part('comments'), 'comment').length);
  }

  block(element: Element): void {
    if (element.name === 'p') this.#paragraph(element);
    else if (element.name === 'tbl') this.#table(element);
    else if (element.name === 'altChunk')
      this.outline.warn(
        'A part that is embedded in another format is left out. Save the file again in Word.',
      );
    else if (!this.#isSkipped(element)) for (const inner of childrenOf(element)) this.block(inner);
  }

  /** Deleted text, a prompt that nobody answered, a table of contents, and the older copy of a drawing. */
  #isSkipped(element: Element): boolean {
    if (element.name === 'del' || element.name === 'moveFrom') {
      if (element.name === 'del' && textIn(element).trim()) this.outline.leaveOut('struck');
      return true;
    }
    const settings = child(element, 'sdtPr');
    const contents = valueAt(settings, 'docPartObj', 'docPartGallery') === 'Table of Contents';
    return (
      /Pr$|^Fallback$|^rt$/.test(element.name) ||
      contents ||
      switchAt(settings, 'showingPlcHdr') === true
    );
  }

  #paragraph(paragraph: Element): void {
    const style = valueAt(paragraph, 'pPr', 'pStyle');
    const line: Line = {
      text: this.#carried,
      above: '',
      plain: false,
      omitting: false,
      drawings: [],
      styles: this.#styles.chain(style),
    };
    this.#carried = '';
    this.#inline(paragraph, line);
    this.#write(line, '');
    this.#plain ||= line.plain;
    const endDeleted =
      child(paragraph, 'pPr', 'rPr', 'del') ?? child(paragraph, 'pPr', 'rPr', 'moveFrom');
    if (endDeleted) return void (this.#carried = line.text);

    const hidden = switchAt(paragraph, 'pPr', 'rPr', 'vanish') && !line.text.trim();
    const [level, item] = [
      this.#styles.headingLevel(paragraph),
      hidden ? undefined : this.#numbering.next(paragraph),
    ];
    if (/^toc\d$/.test(this.#styles.nameOf(style))) return;
    if (level && line.text.trim())
      this.outline.heading(level, `${item?.marker ?? ''} ${line.text}`);
    else if (item) this.outline.item(line.text, item.depth, item.marker);
    else this.outline.paragraph(line.text);
    for (const drawing of line.drawings) {
      for (const box of descendants(drawing, 'txbxContent')) this.block(box);
      addGraphics(drawing, this.file, this.path, this.outline);
    }
  }

  /** Ends what a deleted paragraph mark left open, where no paragraph follows. */
  finish(): void {
    this.outline.paragraph(this.#carried);
    this.#carried = '';
  }

  #lineOf(container: Element): string {
    return this.outline.lineOf(() => {
      for (const inner of childrenOf(container)) this.block(inner);
      this.finish();
    });
  }

  #write(line: Line, text: string): void {
    if (line.above) line.text += this.outline.raised(line.above, line.text.slice(-20));
    line.text += text;
    line.above = '';
  }

  #inline(parent: Element, line: Line): void {
    for (const element of childrenOf(parent)) {
      const box = child(element, 'sdtPr', 'checkbox');
      if (element.name === 'r') this.#run(element, line);
      else if (element.name === 'oMath') this.#write(line, mathText(element));
      else if (box) this.#write(line, checkBox(switchAt(box, 'checked') ?? false));
      else if (/^(?:hyperlink|fldSimple)$/.test(element.name)) this.#link(element, line);
      else if (!this.#isSkipped(element)) this.#inline(element, line);
    }
  }

  #link(link: Element, line: Line): void {
    const { id = '', instr } = link.attributes;
    const address =
      this.#noteAddresses.get(link) ?? this.#bodyAddresses.get(id) ?? addressIn(instr);
    if (address) this.#write(line, '');
    const from = line.text.length;
    this.#inline(link, line);
    this.#endLink(line, from, address);
  }

  #endLink(line: Line, from: number, address?: string): void {
    if (!address) return;
    this.#write(line, '');
    const text = line.text.slice(from);
    line.text = line.text.slice(0, from) + this.outline.linked({ text, address });
  }

  #field(step: string | undefined, line?: Line): void {
    const field = this.#fields.at(-1);
    if (step === 'begin') this.#fields.push({ instructions: '' });
    else if (step !== 'end') {
      if (line && addressIn(field?.instructions)) this.#write(line, '');
      if (field) field.shown = { line, from: line?.text.length ?? 0 };
    } else if (this.#fields.pop()?.shown && line && field!.shown!.line === line)
      this.#endLink(line, field!.shown!.from, addressIn(field!.instructions));
  }

  #run(run: Element, line: Line): void {
    const sources = [run, ...this.#styles.chain(valueAt(run, 'rPr', 'rStyle')), ...line.styles];
    const is = (name: string): boolean =>
      sources.map((one) => switchAt(one, 'rPr', name)).find((on) => on !== undefined) ?? false;
    const omission = is('vanish') ? 'hidden' : is('strike') || is('dstrike') ? 'struck' : undefined;
    const text = childrenOf(run)
      .map((element) => this.#piece(element, omission ? undefined : line))
      .join('');
    if (!text.trim()) return omission ? undefined : this.#write(line, text);
    if (omission && !line.omitting) this.outline.leaveOut(omission);
    line.omitting = omission !== undefined;
    if (omission) return;
    line.plain ||= !is('b');
    const position = sources.map((one) => valueAt(one, 'rPr', 'vertAlign')).find(Boolean);
    if (
      position === 'superscript' &&
      !descendants(run, 'footnoteReference', 'endnoteReference').length
    )
      line.above += text;
    else this.#write(line, text);
  }

  /** With no `line`, the run is being left out, and only its fields matter. */
  #piece(element: Element, line?: Line): string {
    const { name, attributes } = element;
    if (name === 'fldChar') {
      this.#field(attributes.fldCharType, line);
      return formValue(child(element, 'ffData'));
    }
    if (name === 'instrText' && this.#fields.length > 0)
      this.#fields.at(-1)!.instructions += textIn(element);
    if (this.#fields.some(({ shown }) => !shown)) return '';
    if (name === 't') return textIn(element);
    if (name === 'sym')
      return symbolOf(attributes.font ?? '', parseInt(attributes.char ?? '', 16)) ?? ' ';
    if (name === 'ruby') return descendants(child(element, 'rubyBase'), 't').map(textIn).join('');
    if (/^(?:drawing|pict|AlternateContent)$/.test(name))
      line?.drawings.push(child(element, 'Choice') ?? element);
    const key = `${name.replace('Reference', '')} ${attributes.id}`;
    const note = this.#notes.get(key);
    if (!note || !line) return Object.hasOwn(SIGNS, name) ? SIGNS[name]! : '';
    // A note that called itself would never end.
    this.#notes.delete(key);
    return called(this.#lineOf(note));
  }

  #table(table: Element): void {
    this.finish();
    const rows = descendants(table, 'tr').filter(
      (row) => !child(row, 'trPr', 'del') || this.outline.leaveOut('struck'),
    );
    const cells = rows.flatMap((row) => descendants(row, 'tc'));
    // A table of one cell is a box around ordinary text.
    if (cells.length === 1) return this.block(cells[0]!);

    /** For each column, the cell that a vertical merge would continue. */
    const above = new Map<number, Spanning>();
    const listed = rows.map((row) => {
      let column = Number(valueAt(row, 'trPr', 'gridBefore')) || 0;
      const found: Spanning[] = column > 0 ? [{ text: '', columns: column }] : [];
      for (const cell of descendants(row, 'tc')) {
        const columns = Number(valueAt(cell, 'tcPr', 'gridSpan')) || 1;
        const continues = (name: string): boolean =>
          child(cell, 'tcPr', name) !== undefined && valueAt(cell, 'tcPr', name) !== 'restart';
        if (continues('vMerge') && above.has(column)) above.get(column)!.rows!++;
        else if (continues('hMerge') && found.length > 0) found.at(-1)!.columns! += columns;
        else above.set(column, found[found.push(this.#cell(cell, columns)) - 1]!);
        column += columns;
      }
      return found;
    });
    const grid = gridOf(listed, this.outline.name);
    const marked = rows.findIndex((row) => !switchAt(row, 'trPr', 'tblHeader'));
    addTable(this.outline, grid, { headerRows: grid.slice(0, Math.max(0, marked)) });
  }

  #cell(cell: Element, columns: number): Spanning {
    this.#plain = false;
    const text = this.#lineOf(cell);
    const { left, start } = child(cell, 'p', 'pPr', 'ind')?.attributes ?? {};
    const indent = Number(left ?? start);
    return { text, strong: !this.#plain, ...(indent > 0 && { indent }), rows: 1, columns };
  }
}

export function readDocx(bytes: Uint8Array, outline: Outline): void {
  const file = new Zipped(bytes, outline, 'docx');
  const path = file.linked('', 'officeDocument') ?? 'word/document.xml';
  const reader = new Reader(file, path, outline);
  file.xml(path, (element, parent) => {
    if (parent.name === 'body') reader.block(element);
    return parent.name === 'body';
  });
  reader.finish();
}
