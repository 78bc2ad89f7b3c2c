import { expect, test } from 'vitest';
import { openPage, serveSite } from '../support/browser.ts';
import { fixture, jsonLines } from '../support/files.ts';

test('each address of the first release still opens its place', async () => {
  const [{ url }, { page, errors }] = [await serveSite(), await openPage()];
  for (const { address, title, shows } of jsonLines(fixture('release-1/addresses.jsonl'))) {
    await page.goto(url + address);
    await page.getByText(shows).first().waitFor();
    expect(await page.title(), address).toBe(title);
  }
  expect(errors).toEqual([]);
});
