// What the rows and cells of a table are called, and which of them hold figures.

import { backs, namesLoss, type Known } from './agree.ts';
import { yearsIn } from './naming.ts';
import { quantities } from './quantities.ts';
import type { Cell, Row } from './rows.ts';
import { CHANGE, type Operand } from './working.ts';

export type CitedRow = Row & { passage: number; title: string };

export function figuresOf({ cells }: Row): Cell[] {
  return cells.filter(({ quantity }) => quantity);
}

export function wordCells({ cells }: Row): Cell[] {
  return cells.filter(({ quantity, text }) => !quantity && /[\p{L}\d]/u.test(text));
}

export function subjectOf({ group, label }: Row): string {
  // A row of figures with no label is the total of those above.
  return [group, label || 'Total'].filter(Boolean).join(', ');
}

export function operandOf(row: Row, { header, text, quantity }: Cell): Operand {
  const subject = subjectOf(row);
  if (yearsIn(header).length > 0)
    return { name: `${subject} in ${header}`, text, quantity: quantity! };
  const link = yearsIn(row.label).length > 0 ? 'in' : 'of';
  return { name: header ? `${header} ${link} ${subject}` : subject, text, quantity: quantity! };
}

export function knownOf(row: Row, { header, quantity }: Cell): Known {
  const [year, ...others] = yearsIn(header);
  return {
    ...quantity!,
    year: others.length > 0 ? undefined : year,
    from: 'cell',
    isLoss: namesLoss(`${subjectOf(row)} ${header}`),
  };
}

/** The cells whose figures the claim gives, whatever it says of them. */
export function cellsGiven(claim: string, row: Row): Cell[] {
  const said = quantities(claim).filter(({ unit, spelled }) => unit !== 'year' && !spelled);
  return figuresOf(row).filter((cell) => said.some((one) => backs(knownOf(row, cell), one, claim)));
}

export function isTotal({ label }: Row): boolean {
  return /^(?:total\b|$)/i.test(label);
}

/** As "Change" and "2019 over 2018" do. */
export function showsChange(header: string): boolean {
  return CHANGE.test(header) || /\d{4} (?:over|on|vs\.?|versus|to|and) \d{4}/.test(header);
}
