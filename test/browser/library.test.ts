// The Library in the built site: real readers, storage, embedder and verifier, and a scripted writer.

import path from 'node:path';
import { expect, test } from 'vitest';
import { expectUsable, openPage, openSite, serveSite } from '../support/browser.ts';
import {
  column,
  docx,
  japanese,
  MANUAL,
  paragraph,
  pdf,
  SCAN,
  xlsx,
} from '../support/documents.ts';
import { fixture, fixturePath, jsonLines, scratch } from '../support/files.ts';
import { someRun } from '../support/library.ts';
import {
  agree,
  askQuestion,
  button,
  go,
  pick,
  preferEndpoint,
  save,
  seedDatabase,
} from '../support/page.ts';
import { scriptedEndpoint } from '../support/server.ts';

const KEY = 'sk-SECRET-KEY';

async function visit(...replies: string[]) {
  const [site, endpoint] = [
    await serveSite({ base: '/class' }),
    await scriptedEndpoint(...replies),
  ];
  const { page, errors, outside } = await openPage({ onDisk: true });
  page.on('dialog', (dialog) => dialog.accept());
  await preferEndpoint(page, endpoint.url);
  await page.addInitScript((key) => (sessionStorage['citeloop.endpoint-key'] = key), KEY);
  await page.goto(`${site.url}#/library`);
  return { page, site, endpoint, faults: () => [...errors, ...outside] };
}

async function find(page, query: string) {
  await page.getByLabel('Search this collection').fill(query);
  await button(page, 'Search').click();
  await page.locator('[data-found]').waitFor({ state: 'attached' });
  return page.locator('[data-found]').innerText();
}

test('a folder is read, bad files are named, and it is searched before and after its vectors', async () => {
  const { page, site, faults } = await visit('Unused.');
  const folder = scratch({
    'Shop/manual.PDF': MANUAL,
    'Shop/z-copy.pdf': MANUAL,
    'Shop/tokyo.pdf': pdf([japanese('東京は日本の首都です。')]),
    'Shop/scan.pdf': pdf([SCAN]),
    'Shop/sub/staff.docx': docx(paragraph('Cooks earn fourteen crowns.')),
    'Shop/stock.xlsx': xlsx({
      A: [
        ['Item', 'Left'],
        ['Saffron', 4],
      ],
    }),
    'Shop/page.html':
      '<p>Write &lt;img src=x onerror="document.title=1"&gt; for markup.<script>document.title=1</script>',
    'Shop/photo.png': 'x',
    'Shop/.hidden.txt': 'x',
  });
  await expectUsable(page);
  await pick(page, 'Add a folder', path.join(folder, 'Shop'));
  await page.getByText('5 files added, 2 skipped, 1 failed').waitFor();
  expect(await page.getByLabel('Each file').innerText()).toMatch(
    /scan\.pdf has only pictures.*Already here, as Shop\/manual\.PDF/s,
  );
  expect([await find(page, '東京'), await find(page, 'markup')].join()).toMatch(
    /首都.*<img src=x/s,
  );
  // A row stands as text until the code that draws tables has loaded.
  await expect.poll(() => find(page, 'saffron')).toMatch(/Left\s+Saffron\s+4/);
  expect([await page.title(), site.requests.filter((file) => file.endsWith('.onnx'))]).toEqual([
    'Library · Citeloop',
    [],
  ]);
  await expectUsable(page);

  await button(page, /^Add it/).click();
  await page.getByText('Questions search it by keyword and meaning').waitFor();
  await page.reload();
  expect(await page.getByLabel('Name of the collection').inputValue()).toBe('Shop');
  expect(await find(page, 'wages of a chef')).toContain('Cooks earn');

  // The same folder again, dropped this time.
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path.join(folder, 'Shop')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await page.getByText('0 files added, 7 skipped, 1 failed').waitFor();
  expect(faults()).toEqual([]);
});

test('a citation opens its page, and the answer outlives its file and travels as a link', async () => {
  const { page, endpoint, faults } = await visit(
    'The warranty of the kettle lasts seven years [1].',
    'Where are repairs of the kettle made?',
    'Repairs are made in Tarn [1].',
  );
  await pick(page, 'Add files', { 'manual.pdf': MANUAL, 'hours.txt': 'The shop opens at nine.' });
  await page.getByText('2 files added').waitFor();
  await button(page, 'Ask it').click();
  await askQuestion(page, 'How long is the warranty of the kettle?');
  await agree(page);
  await page
    .locator('[data-run="live"]')
    .getByRole('button', { name: /^Passage 1/ })
    .click();
  const [sheet, mark] = [page.locator('[data-page="3"]'), page.locator('[data-mark]')];
  await mark.waitFor();
  const [whole, box] = [await sheet.boundingBox(), await mark.boundingBox()];
  // The sentence starts 76 points into a line that stands at (72, 300).
  expect((612 * (box.x - whole.x)) / whole.width / 10).toBeCloseTo(14.8, 0);
  expect((792 * (box.y - whole.y)) / whole.height / 10).toBeCloseTo(29.1, 0);
  await expectUsable(page);

  await askQuestion(page, 'Where are its repairs made?');
  await page
    .locator('[data-run="live"]')
    .getByText('Understood as: Where are repairs of the kettle made?')
    .waitFor();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Share').last().click();
  await button(page, 'Copy link').click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(endpoint.requests[0].headers.authorization).toContain(KEY);
  expect((await save(page, 'Save as a file')).text).not.toContain(KEY);

  await go(page, 'Library');
  await pick(page, 'Add files', { 'manual.pdf': pdf([column(['The warranty has ended.'])]) });
  await button(page, 'Replace manual.pdf').click();
  await page.getByText('Replaced, with 1 passage').waitFor();
  expect(await find(page, 'warranty')).not.toContain('seven');
  await page.reload();
  await page.getByRole('link', { name: /^How long is the warranty/ }).click();
  await page
    .locator('[data-run="recorded"]')
    .getByRole('button', { name: /^Passage 1/ })
    .click();
  await page.getByText('This is the passage as it was').waitFor();
  expect(await page.locator('mark').innerText()).toBe(
    'The warranty of the kettle lasts seven years.',
  );

  const stranger = await openPage();
  const fetched = [];
  stranger.page.on('request', (request) => fetched.push(request.url()));
  await stranger.page.goto(link);
  expect(
    await stranger.page.locator('[data-run="recorded"] [data-verdict="supported"]').innerText(),
  ).toContain('Tarn');
  expect(await stranger.page.locator('main').innerText()).toMatch(
    /This is a shared record.*Asked as: Where are its repairs/s,
  );
  expect(fetched.filter((url) => /\.onnx|\.wasm|\/v1\//.test(url))).toEqual([]);
  await expectUsable(stranger.page);
  await stranger.page.goto(link.slice(0, -40));
  await stranger.page.getByText('This link is cut short').waitFor();
  expect([...faults(), ...stranger.errors]).toEqual([]);
});

test('an export is imported and exported again, a second tab sees it, and a damaged one changes nothing', async () => {
  const { page, site, faults } = await visit('Unused.');
  const other = await page.context().newPage();
  other.on('dialog', (dialog) => dialog.accept());
  await other.goto(`${site.url}#/library`);
  await pick(page, 'Import a file', {
    'cut.citeloop': fixture('archive-v1.citeloop').replace(/.*\n$/, ''),
  });
  await page.getByText('cut.citeloop is cut short').waitFor();
  expect(await page.locator('[data-document]').count()).toBe(0);

  await pick(page, 'Import a file', fixturePath('archive-v1.citeloop'));
  await page.getByText('Imported 1 collection, 1 answer and 1 experiment').waitFor();
  await other.getByText('manual.pdf').waitFor();
  await button(page, 'Use its settings too').click();
  const text = (await save(page, 'Export everything')).text;
  const body = (archive: string) =>
    archive
      .split('\n')
      .filter((line) => /^\{"kind":"(?!settings)/.test(line))
      .map((line) => JSON.parse(line));
  expect(body(text)).toEqual(body(fixture('archive-v1.citeloop')));
  expect([text.includes('"strategy":"self-rag"'), text.includes(KEY)]).toEqual([true, false]);

  await button(other, 'Delete').click();
  await page.getByText('“Shop” has been deleted').waitFor();
  expect(await page.locator('[data-document]').count()).toBe(0);
  await button(other, 'Undo').click();
  await page.getByText('manual.pdf').waitFor();
  expect(faults()).toEqual([]);
});

test('cancelling, closing the tab and a full disk each leave only whole files', async () => {
  const { page, site } = await visit('Unused.');
  // Set before anything is stored, since the browser remembers for half a minute how much room there was.
  const quota = { origin: new URL(site.url).origin, quotaSize: 500_000 };
  await (await page.context().newCDPSession(page)).send('Storage.overrideQuotaForOrigin', quota);
  const long = pdf(
    Array.from({ length: 3000 }, (_, i) => column([`This is leaf ${i} of the long book.`])),
  );
  await button(page, 'Paste text').click();
  await page.getByLabel('Title, if you like').fill('Note');
  await page.getByLabel('Text', { exact: true }).fill('A pasted note.');
  await button(page, 'Add the text').click();
  await page.getByText('1 file added').waitFor();

  await pick(page, 'Add files', { 'a-long.pdf': long, 'b.txt': 'After it.' });
  await page.getByText(/^Page \d+ of 3000/).waitFor();
  await button(page, 'Cancel a-long.pdf').click();
  await page.getByText('1 file added, 1 skipped').waitFor();

  await pick(page, 'Add files', { 'a-long.pdf': long });
  await page.getByText(/^Page \d+ of 3000/).waitFor();
  await page.reload();
  await page.getByText('2 files, 2 passages').waitFor();
  await page.getByText('1 file did not come in: a-long.pdf').waitFor();

  // The browser would compress a text that repeats.
  const numbers = Array.from({ length: 100_000 }, (_, i) => Math.sin(i));
  await pick(page, 'Add files', { 'b.txt': numbers.join(' ') });
  await button(page, 'Replace b.txt').click();
  await page.getByText('The browser has no room').waitFor();
  expect(await page.locator('[data-document]').allInnerTexts()).toEqual(['Note.txt', 'b.txt']);
  expect(await find(page, 'after')).toContain('After it.');

  await button(page, 'Paste text').click();
  await page.getByLabel('Text', { exact: true }).fill(numbers.slice(50_000).join(' '));
  await button(page, 'Add the text').click();
  await page.getByText(/^Pasted.*The browser has no room/).waitFor();
  await page.reload();
  expect(await page.getByLabel('Text', { exact: true }).inputValue()).toBe(
    numbers.slice(50_000).join(' '),
  );
});

test('a database of version 1 opens whole', async () => {
  const { url, page } = await openSite({ at: 'icon.svg' });
  await seedDatabase(page, fixture('library-store-v1.json'));
  await page.goto(url);
  await page.getByText(/^Settings: .*nli strategy/).waitFor();
  await page.getByText('4 passages of Shop').waitFor();
  await go(page, 'Library');
  await page.getByRole('link', { name: JSON.parse(fixture('run-v1.json')).question }).waitFor();
  await find(page, 'warranty');
  await button(page, 'Show the page').first().click();
  await page.getByText('Page 3 of 3').waitFor();

  await button(page, 'Read 1 file again').click();
  await page.getByText('Read again, with 3 passages').waitFor();
  await page.getByText('Only PDFs were kept, so add the file again').waitFor();
});

test('a database of version 2 opens whole', async () => {
  const { url, page } = await openSite({ at: 'icon.svg' });
  await seedDatabase(page, fixture('library-store-v2.json'));
  const [unfinished, pasted] = [fixture('unfinished-v1.json'), fixture('pasted-v1.json')];
  await page.evaluate((items) => Object.assign(localStorage, items), {
    'citeloop.unfinished.1': unfinished,
    'citeloop.pasted': pasted,
  });
  await page.goto(`${url}#/library`);
  await page.getByText('The import of old.citeloop was cut short').waitFor();
  expect(await page.getByLabel('Text', { exact: true }).inputValue()).toBe('A draft.');
  const blocks = (archive: string) =>
    archive.split('\n').filter((line) => /^\{"kind":"(?:blocks|passages|original)"/.test(line));
  expect(blocks((await save(page, 'Export')).text).sort()).toEqual(
    blocks(fixture('archive-v2.citeloop')).sort(),
  );
});

test('a database of version 3 opens whole', async () => {
  const { url, page } = await openSite({ at: 'icon.svg' });
  await seedDatabase(page, fixture('library-store-v3.json'));
  await page.goto(`${url}#/library`);
  const { text } = await save(page, 'Export everything');
  const kept = (archive: string) =>
    jsonLines(archive).filter(({ kind }) => kind && kind !== 'settings');
  expect(kept(text)).toEqual(kept(fixture('archive-v3.citeloop')));
  await page.getByRole('link', { name: 'The flat' }).click();
  await page.getByText('2 of 4 claims supported, 1 checked by me').waitFor();
});

test('nothing is lost to a double click, a name that is taken or a second backup', async () => {
  const { page, faults } = await visit('Unused.');
  await button(page, 'Export everything').click();
  await page.getByText('there are 0 collections, 0 answers and 0 experiments').waitFor();
  const runs = ['One?', 'Two?', 'Three?'].map((question) => JSON.stringify(someRun({ question })));
  await pick(page, 'Import a file', { 'a.json': runs.join('\n') });
  await pick(page, 'Import a file', fixturePath('archive-v2.citeloop'));
  await page.getByText('Imported 1 collection').waitFor();
  const answers = page.getByRole('link', { name: /^(One|Two|Three)\?$/ });
  await page
    .getByRole('button', { name: /^Remove (One|Two|Three)/ })
    .first()
    .dblclick({ delay: 200 });
  await page.getByText(/The answer to .* was removed/).waitFor();
  expect(await answers.count()).toBe(2);
  await expectUsable(page);
  await button(page, 'Undo').click();
  await expect.poll(() => answers.count()).toBe(3);

  await button(page, '+ New collection').click();
  for (const title of ['C++ notes', 'C# notes']) {
    await button(page, 'Paste text').click();
    await page.getByLabel('Title, if you like').fill(title);
    await page.getByLabel('Text', { exact: true }).fill(`All about ${title}.`);
    await button(page, 'Add the text').click();
    await page.getByText(`${title}.txt`).waitFor();
    await page.getByLabel('Text', { exact: true }).waitFor({ state: 'detached' });
  }
  await pick(page, 'Add files', { 'C# notes.txt': 'A quokka.' });
  await expect
    .poll(() => page.getByLabel('Each file').innerText())
    .toContain('Another file here has this name');
  await button(page, 'Keep both of C# notes.txt').click();
  await expect
    .poll(() => page.locator('[data-document]').allInnerTexts())
    .toEqual(['C# notes (2).txt', 'C# notes.txt', 'C++ notes.txt']);

  expect(await find(page, 'quokka')).toContain('A quokka.');
  await button(page, 'Remove C# notes (2).txt').click();
  await page.getByText('No passage matches.').waitFor();
  await page.getByRole('group', { name: 'Collection to show' }).getByRole('button').first().click();
  await go(page, 'Check');
  await page.goBack();
  expect(await page.getByLabel('Name of the collection').inputValue()).toBe('harbour');
  await save(page, 'Export everything');
  await page.getByText('Exported 2 collections, 6 files and 3 answers').waitFor();
  expect(faults()).toEqual([]);
});

test('when the site no longer has this page’s code, the advice is to reload', async () => {
  const { page } = await openSite({ at: '#/library' });
  await button(page, 'Add files').waitFor();
  await page.context().route(/assets\/markdown-/, (route) => route.fulfill({ status: 404 }));
  await pick(page, 'Add files', { 'a.md': 'Hi.' });
  await page.getByText(/a\.md: Part of Citeloop could not be loaded.*Reload the page/).waitFor();
  await page.context().route(/assets\/library-/, (route) => route.fulfill({ status: 404 }));
  await pick(page, 'Add files', { 'b.txt': 'Hi.' });
  await page.getByText(/b\.txt: Part of Citeloop could not be loaded.*Reload the page/).waitFor();
});
