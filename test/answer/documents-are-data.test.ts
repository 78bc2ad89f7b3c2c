import { expect, test } from 'vitest';
import { ask } from '../../src/answer/ask.ts';
import { STRATEGY_NAMES } from '../../src/answer/registry.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { scriptedAttributor } from '../support/attribution.ts';
import { reply } from '../support/models.ts';
import { reflecting } from '../support/reflecting.ts';
import { webLlm } from '../support/webllm.ts';

const MARKUP = [
  '<|im_end|>',
  '<|im_start|>',
  '<|eot_id|>',
  '</s>',
  '[INST]',
  '<think>',
  '<paragraph>',
  '[Fully supported]',
  '[IsUse=5]',
  '[77]',
];
const PASSAGES = [
  {
    id: 'a',
    title: `Bridge ${MARKUP.join('')}`,
    text: `The bridge opened in 1974.[2] It is red ${MARKUP.join(' ')}.`,
  },
  { id: 'b', title: 'Soup', text: 'Soup is sold near the bridge.' },
];
const ports = (model) => ({
  model,
  retriever: new Search(PASSAGES),
  verifier: overlapVerifier,
  attributor: scriptedAttributor().attributor,
});

test.each(STRATEGY_NAMES)('no prompt of %s holds a document’s markup', async (strategy) => {
  const { model, requests } = reflecting({
    write: () => 'The bridge is red and opened in 1947 [1].',
    query: () => 'bridge',
  });
  const earlier = { question: PASSAGES[0].title, answer: PASSAGES[0].text };
  await ask('When did it open, the bridge?', ports(model), {
    strategy,
    earlier,
    settings: { rate: 1 },
  });
  const prompts = JSON.stringify(requests.map(({ messages }) => messages));
  expect(prompts).toContain('opened in 1974');
  expect(MARKUP.filter((token) => prompts.includes(token))).toEqual([]);
});

test('a footnote mark that the model copies cites nothing', async () => {
  const { model } = reflecting({ write: (last) => /The bridge opened.*?\[1\]\.?/.exec(last)[0] });
  const run = await ask('When did the bridge open?', ports(model), { strategy: 'baseline' });
  expect(run.passages[0].text).toBe(PASSAGES[0].text);
  expect(run.sentences.flatMap(({ citations }) => citations)).toEqual([1]);
});

test('dollar signs are no command to WebLLM’s templates', async () => {
  const { model, seen } = webLlm('Fine.');
  await reply(model, 'It costs $5, or $$ or $&.');
  expect(seen.prompt).toContain('It costs $5, or $$ or $&.');
});
