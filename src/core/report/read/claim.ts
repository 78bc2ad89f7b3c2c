// A claim as it is read from a report, before anything is known of its sources.

import type { Span } from '../../text/sentences.ts';
import type { Subject } from '../rivals.ts';
import type { Citation } from './citations.ts';
import type { Placed } from './words.ts';

/** One thing that a verifier is asked. Its span is the part of the claim's text that it stands for. */
export interface Statement extends Span {
  text: string;
  /** Of a cell, the names of its row and column. Either may be what it is about. */
  names?: Subject[];
}

/** Its span is in the Markdown. */
export interface ReadClaim extends Span {
  /** Plain, and without its citations. */
  text: string;
  /** A `title` claims nothing, and a `fact` always claims something. Of a `sentence`, the verifier decides. */
  role: 'title' | 'sentence' | 'fact';
  /** All of them must hold. A table's row has one for each cell. */
  statements: Statement[];
  /** The headings, lead-ins and labels that it stands under, outermost first. */
  context: string[];
  /** The sentences that a pronoun in it may refer to. */
  before: string[];
  placed: Placed[];
  /** Those of its lead-in, its heading or a "Source:" line. They count if it has none of its own. */
  inherited: Citation[];
  /** Where in the Markdown a first citation would go. */
  citeAt: number;
}

/** What a part of the report takes from the parts around it. */
export type Inheritance = Pick<ReadClaim, 'context' | 'inherited'>;

export function citationsOf({ placed, inherited }: ReadClaim): Citation[] {
  const own = placed.flatMap(({ citations }) => citations);
  const all = own.some(({ doubtful }) => !doubtful) ? own : [...own, ...inherited];
  return [...new Map(all.map((one) => [`${one.reference.key} ${one.pages.join()}`, one])).values()];
}
