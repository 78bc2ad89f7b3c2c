// Conversations, whole documents and tables in the built site: a real verifier, and a writer that copies.

import { expect, test } from 'vitest';
import { expectUsable, openPage, openSite, serveSite } from '../support/browser.ts';
import { copy } from '../support/collections.ts';
import { fixture, jsonLines } from '../support/files.ts';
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
import { endpoint, sendReply } from '../support/server.ts';

/** It gives the sentences that have the question's topic. While `mood` says so, it hangs or fails. */
async function visit(at: string) {
  const writer = { mood: '', questions: [] };
  const url = await endpoint(
    { id: 'scripted', meta: { n_ctx: 4096 } },
    ({ messages }, response) => {
      const question = /^Question: (.*)/m.exec(messages.at(-1).content)?.[1] ?? '';
      writer.questions.push(question);
      if (writer.mood && question.includes(writer.mood)) return;
      if (writer.mood === 'fail') return response.writeHead(400).end('{"error":"Broken."}');
      const topic = /capital|population|currency|deposit|rent|notice/.exec(question)?.[0] ?? '';
      const reply = copy(messages, (sentence) => sentence.includes(topic));
      sendReply(
        response,
        /^(?:In up to|Which)/.test(question) ? reply : reply.split(/(?<=\]\.) /)[0],
      );
    },
  );
  const [site, { page, errors, outside }] = [await serveSite(), await openPage({ onDisk: true })];
  await preferEndpoint(page, url, { strategy: 'baseline' });
  await page.goto(site.url + at);
  const answer = () => page.locator('.turn:last-of-type [data-run="live"]').innerText();
  return { page, site, writer, answer, faults: () => [...errors, ...outside] };
}

test('a conversation keeps its turns and its subject, and comes back after a reload', async () => {
  const { page, site, writer, answer, faults } = await visit('');
  const questions = () => page.locator('.turn h2.serif').allInnerTexts();

  await askQuestion(page, 'What is the capital of Nepal?');
  await page.getByRole('heading', { name: /one-time download/ }).waitFor();
  await page.getByLabel('Question').fill('What is the capital of Bhutan?');
  await agree(page);
  expect(await answer()).toContain('Thimphu');
  expect(await questions()).toEqual(['What is the capital of Bhutan?']);

  writer.mood = 'population';
  await askQuestion(page, 'What is its population?');
  await expect.poll(() => writer.questions.at(-1)).toContain('population');
  await button(page, 'Stop').click();
  await page.getByText('Stopped before the answer was finished').waitFor();
  writer.mood = '';
  await button(page, 'Ask').click();
  await expect.poll(answer).toMatch(/population.* of Bhutan is/);

  writer.mood = 'fail';
  await askQuestion(page, 'What is the currency of Peru?');
  await page.getByRole('alert').waitFor();
  writer.mood = '';
  await page.getByLabel('Question').fill('Is it illegal to split cash deposits?');
  await button(page, 'Try again').click();
  await expect.poll(answer).toMatch(/deposit/);
  expect(writer.questions.at(-1)).toBe('Is it illegal to split cash deposits?');

  const all = await questions();
  expect(all).toHaveLength(3);
  await expectUsable(page);
  await page.reload();
  await expect.poll(questions).toEqual(all);

  await button(page, 'Export the conversation').click();
  const runs = jsonLines((await save(page, 'Save as a file')).text);
  expect(runs.map(({ asked, question }) => asked ?? question)).toEqual(all);
  await button(page, 'New conversation').click();
  expect(await questions()).toEqual([]);
  await button(page, 'Recent conversations').click();
  await page.getByRole('link', { name: all[0] }).click();
  await expect.poll(questions).toEqual(all);

  await page.goto(site.url + fixture('link-thread-v1.txt').trim());
  await expect.poll(() => page.locator('[data-run="recorded"]').count()).toBe(2);
  expect(faults()).toEqual([]);
});

test('a file is summarised whole, and a table fills, stops, resumes and exports', async () => {
  const { page, writer, answer, faults } = await visit('#/library');
  await pick(page, 'Add files', {
    'elm.md':
      '# Elm Street\n\n## Rent\n\nThe rent is 950 pounds.\n\n## Ending\n\nThe notice period is two months.',
    'oak.md': '# Oak Lane\n\nThe rent is 700 pounds.',
  });
  await button(page, 'Summarise elm.md').click();
  await agree(page);
  expect(await answer()).toMatch(/950 pounds.*two months.*in full: 2 passages of elm\.md/is);

  await page.getByRole('link', { name: 'Make a table of answers' }).click();
  await page.getByLabel(/^Questions/).fill('How much is the rent?\nWhat is the notice period?');
  writer.mood = 'notice';
  await button(page, 'Fill the table').click();
  await expect.poll(() => writer.questions.at(-1)).toContain('notice');
  await button(page, 'Stop').click();
  await button(page, 'Resume').waitFor();
  await page.reload();
  await page.getByText('1 of 4 cells').waitFor();
  [writer.mood, writer.questions] = ['', []];
  await button(page, 'Resume').click();
  await page.getByText('4 of 4 cells').waitFor();
  expect(writer.questions.filter((question) => question.includes('rent'))).toHaveLength(1);
  expect(await page.locator('tbody td').allInnerTexts()).toEqual(
    [/950.*Supported/s, /two months/, /700/, /^Not stated/].map((one) =>
      expect.stringMatching(one),
    ),
  );
  await expectUsable(page);
  expect((await save(page, 'Export CSV')).text).toMatch(
    /oak\.md,The rent is 700 pounds\.,Supported/,
  );
  expect((await save(page, 'Export HTML')).text).toContain('Not stated');
  await go(page, 'Library');
  await page.getByRole('link', { name: /How much is the rent/ }).waitFor();
  expect(faults()).toEqual([]);
});

test('a database of version 4 opens whole', async () => {
  const { url, page } = await openSite({ at: 'icon.svg' });
  await seedDatabase(page, fixture('library-store-v4.json'));
  await page.goto(`${url}#/library`);
  const kept = (archive: string) =>
    jsonLines(archive).filter(({ kind }) => kind && kind !== 'settings');
  const { text } = await save(page, 'Export everything');
  expect(kept(text)).toEqual(kept(fixture('archive-v4.citeloop')));
});
