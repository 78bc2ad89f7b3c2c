// The Check place, with the real verifier and no GPU.

import { expect, test } from 'vitest';
import { expectUsable, openSite } from '../support/browser.ts';
import { column, docx, paragraph, pdf } from '../support/documents.ts';
import { agree, button, go, pick, save } from '../support/page.ts';

async function openCheck() {
  const site = await openSite({ onDisk: true, at: '?profile=small#/check' });
  const { page } = site;
  const verdicts = async () => {
    await page.locator('[data-run="live"]').waitFor();
    const all = await page
      .locator('[data-verdict]')
      .evaluateAll((all) => all.map((p) => p.dataset.verdict));
    return all.join(' ');
  };
  const check = () => button(page, 'Check').click();
  return { ...site, verdicts, check, panel: page.getByRole('complementary') };
}

const REPORT = `# Velmar

The Velmar bridge opened in 1974 [1]. It opened in 1947 [1].

- The **café** serves leek soup [1].
- The café has <img src=x> nine tables [3].

| Item | Price |
|---|---|
| Soup | €4 [2] |
`;

test('a pasted report is checked, stepped through, mended, kept and taken away', async () => {
  const { requests, page, outside, errors, verdicts, check, panel } = await openCheck();
  await page.getByLabel('Answer').fill(REPORT);
  await check();
  expect(await page.getByRole('alert').innerText()).toMatch(/no sources/);
  expect(await page.getByLabel('Answer').inputValue()).toBe(REPORT);

  await page
    .getByLabel('Sources')
    .fill(
      '[1] The Velmar bridge opened in 1974.\n[2] The Velmar café serves leek soup. The price of the soup is €4.',
    );
  await check();
  await agree(page);
  expect(await verdicts()).toBe('supported contradicted unconfirmed unconfirmed supported');
  await page.getByText('1 cited source missing').waitFor();
  expect(await page.locator('main img').count()).toBe(0);
  expect(await page.locator('[data-verdict="contradicted"] .unbacked').innerText()).toMatch(
    /1947$/,
  );

  await page.keyboard.press('n');
  await button(panel, 'Edit').click();
  await panel.getByLabel('New wording').fill('It opened in 1974 [1].');
  await page.keyboard.press('Enter');
  await page.getByText('3 of 5 claims supported').waitFor();
  await page.keyboard.press('n');
  expect(await panel.locator('mark').first().innerText()).toBe('The Velmar café serves leek soup.');
  await expectUsable(page);
  await button(panel, 'Accept').click();
  await page.keyboard.press('n');
  await panel.getByLabel('Checked by me').check();

  await go(page, 'Library');
  await page.getByText('4 of 5 claims supported, 1 checked by me').waitFor();
  await page.getByRole('link', { name: 'Velmar' }).click();
  await page.reload();
  expect(await verdicts()).toBe('supported supported supported unconfirmed supported');
  expect((await save(page, 'Save Markdown')).text).toBe(
    REPORT.replace('1947', '1974').replace('soup [1]', 'soup [2]'),
  );
  expect((await save(page, 'Save HTML report')).text).toMatch(
    /4 of 5 claims.*Source missing.*Checked by me/s,
  );
  expect((await save(page, 'Save CSV')).text.trim().split('\r\n')).toHaveLength(6);

  await page.getByLabel('File for [3]').selectOption('Source 2');
  await page.getByText('1 cited source missing').waitFor({ state: 'detached' });
  expect(await verdicts()).toMatch(/^supported supported supported (?!supported)/);

  await page.getByLabel('Answer').fill('Net sales rose by $294 million in 2019 [1].');
  await page
    .getByLabel('Sources')
    .fill(
      '| ($ in millions) | 2019 | 2018 |\n|---|---|---|\n| Net sales | 1,496 | 1,202 |\n| Fuel | 7 | 5 |',
    );
  await check();
  await page.getByText('$1,496 million − $1,202 million = $294 million').waitFor();
  expect(await verdicts()).toBe('supported');

  await page.getByLabel('The collection').check();
  await page.getByLabel('Answer').fill('The capital of Mongolia is Ulaanbaatar.');
  await check();
  await page.locator('[data-passage="factbook/mg/capital"]').waitFor();
  expect(await verdicts()).toBe('supported');
  await go(page, 'Library');
  await expect.poll(() => page.locator('a[href^="#/check/"]').count()).toBe(3);

  expect(requests.filter((file) => file.endsWith('.onnx'))).toEqual([
    expect.stringContaining('nli-deberta-v3-small'),
  ]);
  expect({ outside, errors }).toEqual({ outside: [], errors: [] });
});

test('files and rich text come in, evidence opens on its page, and a long check can be stopped', async () => {
  const { page, outside, errors, verdicts, check, panel } = await openCheck();
  const pages = [
    column(['The garden is shared.']),
    column(['The rent is 950 pounds a month.'], 72, 300),
  ];
  await pick(page, 'Open a file', {
    'flat.docx': docx(paragraph('The rent is 950 pounds a month (lease.pdf, p. 2).')),
  });
  await pick(page, 'Add files', { 'lease.pdf': pdf(pages), 'broken.docx': 'words' });
  await check();
  await agree(page);
  expect(await verdicts()).toBe('supported');
  await page.getByText('broken.docx is not a DOCX file').waitFor();
  await page.reload();
  await button(panel, 'Show the page').click();
  await panel.locator('[data-page="2"] [data-mark]').waitFor();

  const items = Array.from(
    { length: 60 },
    (_, i) =>
      `<li>The rent is ${900 + i} pounds a month <a href="https://x.example/lease.pdf">[1]</a></li>`,
  );
  await page.getByLabel('Answer').fill('');
  await page.getByLabel('Answer').evaluate(
    (box, html) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/html', html);
      clipboardData.setData('text/plain', 'Without its links');
      box.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      );
    },
    `<ul>${items.join('')}</ul>`,
  );
  await check();
  await page.locator('li [data-verdict]').first().waitFor();
  await button(page, 'Stop').click();
  await page.getByText(/of 60 claims supported, \d+ not checked yet/).waitFor();
  expect(await page.getByLabel('Answer').inputValue()).toMatch(
    /^- The rent is 900 .*\(https:\/\/x\.example\/lease\.pdf\)\n/,
  );
  await button(page, 'Go on').click();
  await page.getByText('1 of 60 claims supported', { exact: true }).waitFor();
  expect({ outside, errors }).toEqual({ outside: [], errors: [] });
});
