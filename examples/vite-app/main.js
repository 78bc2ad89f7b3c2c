// Checks a text against some files, in the visitor's browser.

import { checkReport, sentencesIn, summaryOf } from 'citeloop';
import { loadVerifier, readDocument } from 'citeloop/browser';

// Without these, the default verifier comes from its publisher.
const { VITE_VERIFIER, VITE_MODELS } = import.meta.env;

const form = document.querySelector('form');
const status = document.querySelector('[role="status"]');
let verifier;

async function check() {
  const { text, files } = form.elements;
  const sources = [];
  for (const file of files.files)
    sources.push(await readDocument(new Uint8Array(await file.arrayBuffer()), file.name));

  verifier ??= await loadVerifier(VITE_VERIFIER, {
    models: VITE_MODELS,
    onProgress: ({ stage }) => (status.textContent = `Getting the verifier ready: ${stage}`),
  });
  const report = await checkReport(text.value, sources, verifier);

  const items = sentencesIn(report).map(({ verdict, text }) =>
    Object.assign(document.createElement('li'), { textContent: `${verdict}: ${text}` }),
  );
  document.querySelector('ul').replaceChildren(...items);
  status.textContent = summaryOf(report);
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  check().catch((error) => (status.textContent = error.message));
});
