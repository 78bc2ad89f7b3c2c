// Tables, scans and encodings in the built site, with the real readers and verifier.

import { expect, test } from 'vitest';
import { expectUsable, openSite } from '../support/browser.ts';
import { column, drawn, line, pdf, rowsAt, scanOf } from '../support/documents.ts';
import { agree, askQuestion, button, pick, preferEndpoint } from '../support/page.ts';
import { scriptedEndpoint } from '../support/server.ts';

test('a cited table is shown as one, with its cell marked, and the whole file opens as it was read', async () => {
  const { url, page, requests, errors, outside } = await openSite();
  await preferEndpoint(
    page,
    (await scriptedEndpoint('Net sales in 2024 were $1,496 million [1].')).url,
  );
  await page.goto(`${url}#/library`);
  const rows = [
    ['', '2023', '2024'],
    ['Net sales', '$1,202', '$1,496'],
    ['Net loss', '(90)', '(2,722)'],
  ];
  await pick(page, 'Add files', {
    'accounts.pdf': pdf([[line('(in millions)', 72, 180), ...rowsAt(rows, [72, 250, 330])]]),
    'prom.txt': Buffer.from(
      'Prom odp\xb3ywa z przystani ka\xbfdego ranka o dziewi\xb9tej.',
      'latin1',
    ),
  });
  await page.getByText('1 passage, read as Windows-1250').waitFor();
  await page.getByLabel('Encoding of prom.txt').selectOption('windows-1252');
  await page.getByText('Read again, with 1 passage, read as windows-1252').waitFor();
  await expectUsable(page);
  await button(page, 'See prom.txt as it was read').click();
  await page.getByText('Prom odp³ywa').waitFor();
  await page.keyboard.press('Escape');

  await button(page, 'See accounts.pdf as it was read').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('cell', { name: '(2,722)' }).waitFor();
  expect(await dialog.getByRole('columnheader').allInnerTexts()).toEqual(['2023', '2024']);
  await expectUsable(page);
  await button(page, 'As the model gets it').click();
  await dialog.getByText('2024: -2,722 million').waitFor();
  await page.keyboard.press('Escape');

  await button(page, 'Ask it').click();
  await askQuestion(page, 'What were net sales in 2024?');
  await agree(page);
  await page
    .locator('[data-run="live"]')
    .getByRole('button', { name: /^Passage 1/ })
    .click();
  await page.locator('[data-mark]').first().waitFor();
  await expect
    .poll(() => page.locator('table mark').allInnerTexts())
    .toEqual(['Net sales', '$1,496 million']);
  await expectUsable(page);
  expect([requests.filter((file) => file.startsWith('/ocr/')), errors, outside]).toEqual([
    [],
    [],
    [],
  ]);
});

test('scans are recognised with this site’s own files, can be stopped, and open on their page', async () => {
  const { page, errors, outside } = await openSite({ at: '#/library' });
  const picture = await drawn(
    pdf([column(['The rent is 950 pounds a month, and it is paid on the first day.'])]),
  );
  await pick(page, 'Add files', { 'lease.pdf': scanOf(picture) });
  await page.getByText('Recognising text: page 1 of 1').waitFor();
  await button(page, 'Cancel lease.pdf').click();
  await page.getByText('0 files added, 1 skipped').waitFor();

  await pick(page, 'Add files', {
    'lease.pdf': scanOf(picture),
    'photo.png': picture.toBuffer('image/png'),
  });
  await page.getByText('2 files added').waitFor();
  await page.getByLabel('Search this collection').fill('rent');
  await button(page, 'Search').click();
  for (const [i, card] of [0, 1].map((n) => page.locator('[data-passage]').nth(n)).entries()) {
    if (i > 0) await card.locator('summary').click();
    await card.getByText('page 1, recognised from a scan').waitFor();
    expect(await card.innerText()).toContain('The rent is 950 pounds a month');
    await button(card, 'Show the page').click();
    await card.locator('[data-mark]').waitFor();
    const [whole, mark] = [
      await card.locator('[data-page]').boundingBox(),
      await card.locator('[data-mark]').boundingBox(),
    ];
    expect((mark.x - whole.x) / whole.width).toBeCloseTo(72 / 612, 1);
  }
  expect([errors, outside]).toEqual([[], []]);
});
