// Reads a source's name as a citation gives it: an address, a file, an author with a year or page, or a title.

import { LOCATOR } from '../../text/markers.ts';
import type { Citation } from './citations.ts';
import { ADDRESS, AUTHORS, EXTENSION, pagesIn, YEAR } from './patterns.ts';
import type { Reference, References } from './references.ts';

const AT = `(?:${LOCATOR}|(?:: ?|, )(\\d{1,3}(?:[–-]\\d+)?))?`;
const AUTHOR_PAGE = new RegExp(`^(${AUTHORS}) (\\d{1,3}(?:[–-]\\d+)?)$`, 'u');
const AUTHOR_YEAR = new RegExp(`^(${AUTHORS})(,?) ((?:${YEAR})(?:, (?:${YEAR}))*)${AT}$`, 'u');
/** As in "Smith (2020) found". */
export const NARRATIVE = new RegExp(`(${AUTHORS}) \\((${YEAR})${AT}\\)`, 'gu');
const A_DATE =
  /^(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)\.?|january|february|march|april|june|july|august|september|october|november|december|spring|summer|autumn|fall|winter|fy|fiscal|est\.?|since|until|born|early|late|\w+ed)$/i;
export const WHOLE_ADDRESS = new RegExp(`^${ADDRESS}$`, 'iu');
export const A_FILE = new RegExp(`^\\S.{0,200}${EXTENSION}$`, 'iu');
/** As in "[Smith2020]" and "[@smith_2020]". */
const KEY = /^(?:@|(?=\p{Lu}\p{Ll}{2}))(\p{L}+)[_-]?((?:19|20)\d\d)\w*$/u;
const A_LOCATOR = new RegExp(`(?=[, ])${LOCATOR}$`, 'i');

/** What one part of a bracket cites. Undefined if it is ordinary words. `isAnnounced` says that it follows "Source:" or the like. */
export function citedBy(
  part: string,
  references: References,
  isAnnounced: boolean,
): Omit<Citation, 'written'>[] | undefined {
  const [pages, name] = [
    pagesIn(part),
    part.replace(A_LOCATOR, '').replace(/^[“"](.*)[”"]$/, '$1'),
  ];
  const one = (reference: Reference): Omit<Citation, 'written'>[] => [
    { label: part, reference, pages },
  ];
  if (WHOLE_ADDRESS.test(name)) return one(references.linked(name, name));
  if (A_FILE.test(name) && (isAnnounced || name.split(' ').length < 7))
    return one(references.named(name));
  const [, key, keyYear] = KEY.exec(name) ?? [];
  if (key) return one(references.authored(key[0]!.toUpperCase() + key.slice(1), keyYear!));
  const [, writers, page] = AUTHOR_PAGE.exec(part) ?? [];
  const work = writers && references.listedAs(writers, '');
  if (work) return [{ label: part, reference: work, pages: pagesIn(`p. ${page}`) }];
  const [, authors, comma, years, barePage] = AUTHOR_YEAR.exec(part) ?? [];
  if (authors && !A_DATE.test(authors)) {
    const at = barePage ? pagesIn(`p. ${barePage}`) : pages;
    const isSure =
      isAnnounced ||
      at.length > 0 ||
      /et al|&|n\.d\./.test(part) ||
      references.isKnown(authors, years!.split(', ')[0]!);
    if (isSure || comma)
      return years!.split(', ').map((year) => ({
        label: part,
        reference: references.authored(authors, year, isSure),
        pages: at,
        doubtful: !isSure,
      }));
  }
  const isTitle = /^[\p{Lu}\d]/u.test(name) && /\p{L}{3}/u.test(name) && pages.length > 0;
  return isTitle || (isAnnounced && /\p{L}/u.test(name)) ? one(references.named(name)) : undefined;
}
