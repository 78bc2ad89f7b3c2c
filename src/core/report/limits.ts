// How long a report may be.

import { Problem } from '../errors.ts';
import { count } from '../text/units.ts';

export const MAX_REPORT_CHARACTERS = 300_000;

export function checkLength({
  markdown,
  name = 'The report',
}: {
  markdown: string;
  name?: string;
}): void {
  if (markdown.length > MAX_REPORT_CHARACTERS)
    throw new Problem(
      'input',
      `${name} has ${count(markdown.length, 'character')} and the limit is ${MAX_REPORT_CHARACTERS.toLocaleString('en')}. Check it in parts.`,
    );
}
