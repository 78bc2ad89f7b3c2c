import { expect, test } from 'vitest';
import { namesAgree } from '../../../src/core/verify/names.ts';

test.each([
  ['The U.S. government closed the port.', 'In 1971 the U.S. government closed the port.', true],
  ['Under U.S. law it is closed.', 'United States law closes it.', true],
  ['The UN closed the port.', 'The United Nations closed the port.', true],
  ['The U.S. closed the port of Sarn.', 'The U.S. closed the port of Pell.', false],
  ['The Sarn Council closed it.', 'The port was closed by Pell.', false],
])('%s | %s', (claim, evidence, agree) => expect(namesAgree(claim, evidence)).toBe(agree));
