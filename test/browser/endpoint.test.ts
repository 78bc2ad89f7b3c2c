// An endpoint that misbehaves, as the built site shows it.

import { expect, test } from 'vitest';
import { expectUsable, openSite } from '../support/browser.ts';
import { agree, askQuestion, chooseEndpoint, go, RIGHT } from '../support/page.ts';
import { delta, scriptedEndpoint, sendEvent, sendReply } from '../support/server.ts';

const refuse = (status, message) => (response) =>
  response.writeHead(status).end(JSON.stringify({ error: { message } }));

test('an address is tried when it is entered, and each failure of its server has its own words', async () => {
  let answer;
  const endpoint = await scriptedEndpoint(
    (response) => {
      answer = () => {
        sendEvent(response, { model: 'swapped-in', ...delta('It may be Hovd. Or not. No.') });
        sendReply(response, `</think>${RIGHT}`);
      };
    },
    ...Array(3).fill(refuse(429, 'Slow down')),
    `${RIGHT} Mongolia’s capital has a harbour with 900 cranes [1].`,
    refuse(500, 'Out of memory'),
  );
  const { url, page, errors } = await openSite({ onDisk: true });
  await chooseEndpoint(page, url, url);
  await page.getByText(/serves a web page, not a model/).waitFor();
  await page.getByLabel('Address').fill(new URL(endpoint.url).host);
  await page.getByText('Connected. The server lists 1 model, and scripted will write.').waitFor();
  await expectUsable(page);

  // The profile in the address does not take the endpoint's place.
  await go(page, 'Ask');
  await page.reload();
  await askQuestion(page);
  await agree(page);
  await page.getByText('The server has not answered yet').waitFor();
  expect(await page.getByRole('button', { name: 'Stop' }).isEnabled()).toBe(true);
  expect(await page.getByRole('alert').count()).toBe(0);
  answer();
  const run = page.locator('[data-run="live"]');
  expect(await run.innerText()).not.toContain('Hovd');
  expect(await page.getByText('The server has not answered yet').count()).toBe(0);
  await page.getByText(/^Scores and timings/).click();
  expect(await page.locator('main').innerText()).toContain('swapped-in');

  await askQuestion(page);
  expect(await page.getByRole('alert').innerText()).toMatch(
    /^(?!.*CORS).*429 \(Slow down\).*Open Models/s,
  );

  await page.getByRole('button', { name: 'Try again' }).click();
  expect(await run.innerText()).toMatch(
    /Ulaanbaatar.*Supported.*cranes.*failed.*500 \(Out of memory\)/s,
  );
  expect([await page.getByRole('alert').count(), errors]).toEqual([0, []]);
});
