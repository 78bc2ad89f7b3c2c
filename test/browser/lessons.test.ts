// The lessons, on a computer that a class shares.

import { expect, test } from 'vitest';
import { expectUsable, openSite } from '../support/browser.ts';
import { fixture, fixturePath } from '../support/files.ts';
import { button, go, pick, save } from '../support/page.ts';

async function predict(page) {
  await page.getByRole('radio').first().check();
  await page.getByRole('button', { name: 'Commit' }).click();
}

const chooseRuns = (page, set) =>
  page.getByRole('combobox').selectOption({ label: `The recorded study: SmolLM2 360M on ${set}` });

test.each([
  ['citations', /You agreed on 3 of 6/],
  ['critique', /Differences from baseline.*self-refine.*Its feedback to itself/],
  ['timing', /When, or what\?/],
])('the lesson on %s ends in a page to hand in, and survives a reload', async (name, results) => {
  const { page, errors } = await openSite({ at: `#/lessons/${name}` });
  await predict(page);
  if (name === 'citations') {
    await page.getByText('Judge 6 more').waitFor();
    for (const radio of await page.getByRole('radio', { name: 'Not supported' }).all())
      await radio.check();
    await button(page, 'Show the verdicts').click();
  }
  await page.locator('textarea').last().fill('Because <b>of this</b>');
  await page.getByLabel('Your name').fill('../Zoë');
  await page.reload();
  await button(page, 'Save the page').waitFor();
  expect(await page.locator('input[type=radio]:enabled').count()).toBe(0);
  await expectUsable(page);
  const { name: file, text: html } = await save(page, 'Save the page');
  expect(file).toMatch(/^[^/.]+\.html$/);
  expect(html).toMatch(results);
  expect(html).toMatch(/Zoë.*The recorded study.*Not answered.*Because &#60;b/s);
  expect(errors).toEqual([]);

  // The width of an A4 page within its margins.
  await page.goto('about:blank');
  await page.setContent(html);
  await page.emulateMedia({ media: 'print' });
  await page.setViewportSize({ width: 680, height: 900 });
  const widths = await page
    .locator('table')
    .evaluateAll((all) => all.map((one) => one.offsetWidth));
  expect(Math.max(...widths)).toBeLessThanOrEqual(680);
});

test('two tabs of one student keep each other’s answers, and the runs that were chosen', async () => {
  const { url, page } = await openSite({ at: '#/lessons/critique' });
  await page.getByLabel('Your name').fill('Ana');
  await predict(page);
  await chooseRuns(page, 'factbook-clean');
  const second = await page.context().newPage();
  await second.goto(`${url}#/lessons/critique`);
  await button(second, 'Continue as Ana').click();
  await page.locator('textarea').first().fill('One');
  await second.locator('textarea').last().fill('Two');
  await page.reload();
  const { text } = await save(page, 'Save the page');
  expect(text).toMatch(/on factbook-clean.*>One<.*>Two</s);

  await chooseRuns(page, 'factbook-noisy');
  await second.getByText(/last changed with other runs on show .*factbook-clean/).waitFor();
  await page.clock.setFixedTime(Date.now() + 3_600_000);
  await go(page, 'Lessons');
  await button(page, 'Continue as Ana').click();
  await page.getByRole('link', { name: 'Does self-critique help?' }).click();
  await button(page, 'Finish, for the next student').click();
  await button(page, 'New student').click();
  expect(await page.getByLabel('Your name').inputValue()).toBe('');
  expect(await page.locator('textarea, input:checked').count()).toBe(0);
});

test('judgements of the earlier recorded study stay with the sentences that were judged', async () => {
  const { url, page, errors } = await openSite({ at: 'icon.svg' });
  await page.evaluate(
    (sheet) => localStorage.setItem('citeloop.lesson.citations', sheet),
    fixture('lesson-judged-v1.json'),
  );
  await page.goto(`${url}#/lessons/citations`);
  await button(page, 'Continue as A student').click();
  const { text } = await save(page, 'Save the page');
  expect(text).toMatch(/The earlier recorded study.*You agreed on 3 of 6/s);
  expect(text.match(/>Supported</g)).toHaveLength(9);

  await chooseRuns(page, 'factbook-noisy');
  await page.getByText('Judge 6 more').waitFor();
  expect(await page.getByRole('radio', { name: /supported/i, checked: true }).count()).toBe(0);
  expect(errors).toEqual([]);
});

test('work of either version opens, leads to the Lab, and is cleared with everything else', async () => {
  const { url, page } = await openSite({ at: 'icon.svg' });
  const stored = Object.entries(JSON.parse(fixture('students-v2.json')));
  await page.evaluate((items) => Object.assign(localStorage, items), {
    ...Object.fromEntries(stored.map(([key, value]) => [key, JSON.stringify(value)])),
    'citeloop.lesson.critique': fixture('lesson-v1.json'),
    'citeloop.check': fixture('check-form-v1.json'),
  });
  await page.goto(`${url}#/lessons/critique`);
  await button(page, 'Continue as Ben').click();
  await page.getByText('The runs that you chose (My run) are no longer here').waitFor();
  await chooseRuns(page, 'factbook-clean');
  expect(await page.locator('textarea').first().inputValue()).toBe('It did not help.');
  await button(page, 'Change student').click();
  await button(page, 'Continue as A student').click();
  expect(await page.locator('textarea').first().inputValue()).toBe(
    'It cost three times the tokens.',
  );

  await page.getByRole('link', { name: 'Make your own' }).click();
  await page.getByRole('checkbox', { name: /^factbook-noisy, .*Recorded/ }).waitFor();
  expect(await page.locator('[name=strategy]:checked').count()).toBe(3);

  await go(page, 'Library');
  for (const version of [2, 3, 4]) {
    await pick(page, 'Import a file', fixturePath(`archive-v${version}.citeloop`));
    await page
      .getByText(new RegExp(`^Imported.*${{ 2: 'collection', 3: 'report', 4: 'table' }[version]}`))
      .waitFor();
  }
  await go(page, 'Lessons');
  const counts = () =>
    page.getByRole('group', { name: 'What to clear' }).locator('label').allInnerTexts();
  await expect
    .poll(async () => (await counts()).filter((line) => / 0$/.test(line)))
    .toEqual([' Experiments: 0']);
  await expectUsable(page);
  await button(page, 'Clear it all').click();
  const reloaded = page.waitForEvent('load');
  await button(page, 'Clear what is ticked, for good').click();
  await reloaded;
  await go(page, 'Library');
  await button(page, 'Export everything').click();
  await page.getByText('there are 0 collections, 0 answers and 0 experiments').waitFor();
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toMatch(
    /lesson|student|check/,
  );
});
