// Small collections for questions on several subjects and on whole files.

const COUNTRIES = [
  ['Ghana', 'Accra', 'cedi'],
  ['Laos', 'Vientiane', 'kip'],
  ['Peru', 'Lima', 'sol'],
  ['Chad', 'Ndjamena', 'franc'],
  ['Fiji', 'Suva', 'dollar'],
  ['Oman', 'Muscat', 'rial'],
  ['Mali', 'Bamako', 'franc'],
  ['Togo', 'Lomé', 'franc'],
  ['Svalbard', 'Longyearbyen', 'krone'],
  ['Bhutan', 'Thimphu', 'ngultrum'],
];

export function countries() {
  const facts = COUNTRIES.flatMap(([name, capital, currency], i) =>
    Object.entries({ capital, currency: `the ${currency}`, population: `${i + 2} million` }).map(
      ([what, value]) => ({
        id: `${name.toLowerCase()}-${what}`,
        title: `${name}: ${what}`,
        text: `The ${what} of ${name} is ${value}.`,
      }),
    ),
  );
  return [
    ...facts,
    { id: 'deposits', title: 'Structuring', text: 'It is illegal to split cash deposits.' },
  ];
}

export function documentOf(source: string, texts: string[], title = '') {
  return texts.map((text, i) => ({ id: `${source}#${i + 1}`, title, text, source }));
}

/** Replies with the sentences of its prompt's passages for which `wanted` holds, best passage first. */
export function copy(
  messages,
  wanted: (sentence: string, question: string) => unknown = () => true,
) {
  const { content } = messages.at(-1);
  const question = /^Question: (.*)/m.exec(content)?.[1] ?? '';
  const sentences = (content.split('\nQuestion:')[0].match(/[^\n[.][^\n[]+ \[\d+\]\./g) ?? []).map(
    (one) => one.trim(),
  );
  return (
    sentences
      .reverse()
      .filter((one) => wanted(one, question))
      .join(' ') || 'The passages do not answer this question.'
  );
}

/** A model that does that. */
export function copier(wanted?, traits = {}) {
  const requests = [];
  const model = {
    id: 'copier',
    runtime: 'test',
    contextTokens: 4096,
    countTokens: async (messages) => JSON.stringify(messages).length / 4,
    async generate(request, { onText }) {
      requests.push(request);
      onText(copy(request.messages, wanted));
      return { finish: 'stop', promptTokens: 1, completionTokens: 1 };
    },
    ...traits,
  };
  return { model, requests };
}
