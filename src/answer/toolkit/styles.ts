// The two ways of asking for an answer. A small model needs worked examples, and can keep only a few
// sentences straight. A strong one follows rules, and can be asked for all that the passages say.

import type { DraftWording, LanguageModel, Style } from '../../core/ports.ts';

export const NO_ANSWER = 'The passages do not answer this question.';

function example(
  question: string,
  passages: [title: string, text: string][],
  answer: string,
): DraftWording['examples'][number] {
  return { question, passages: passages.map(([title, text]) => ({ title, text })), answer };
}

/** Invented, so that nothing in them can pass for a fact about a real question. */
const EXAMPLES = [
  example(
    'Who founded the Tarn Library?',
    [
      [
        'Tarn Library: history',
        'The Tarn Library was founded in 1911 by Mira Solen. It holds 80,000 books.',
      ],
      ['Tarn: parks', 'The largest park in Tarn is Elm Fields.'],
    ],
    'The Tarn Library was founded in 1911 by Mira Solen [1].',
  ),
  example(
    'Tell me about the ferry to Orla Island.',
    [
      [
        'Orla Island: transport',
        'The ferry to Orla Island leaves from Kesh. The crossing takes 40 minutes.',
      ],
      ['Orla Island: wildlife', 'Puffins nest on the cliffs of Orla Island from April to August.'],
      ['Kesh: harbour', 'The harbour of Kesh was built in 1862. A ferry ticket costs 12 crowns.'],
    ],
    'The ferry to Orla Island leaves from Kesh [1]. The crossing takes 40 minutes [1]. A ferry ticket costs 12 crowns [3].',
  ),
  example(
    'When does the Vell market close?',
    [
      ['Vell: schools', 'Vell has two primary schools.'],
      ['Vell: market', 'The Vell market sells fish and cheese. It closes at 2 pm.'],
    ],
    'The Vell market closes at 2 pm [2].',
  ),
  example(
    'Can visitors camp at Lake Imber?',
    [['Lake Imber: rules', 'Visitors may not camp at Lake Imber. Swimming is allowed in summer.']],
    'No, visitors may not camp at Lake Imber [1].',
  ),
];

/** Measure a change to `brief` with bench/answers/quality.ts, and to `full` with bench/answers/styles.ts. */
export const WORDINGS: Record<Style, DraftWording> = {
  brief: {
    system:
      'You answer questions using only the numbered passages. Write one to four short, complete ' +
      'sentences. End every sentence with the number of the passage that says it, like [2]. ' +
      `If the passages do not hold the answer, write only: ${NO_ANSWER}`,
    examples: EXAMPLES,
    reminder: 'Answer briefly in full sentences, and put the passage number after each one.',
  },
  full: {
    system:
      'You answer questions using only the numbered passages. A question may have several answers, ' +
      'for different times, places or things: give each one. Use the passages’ own words, take each ' +
      'sentence from one passage, and add nothing else. For many items, write a list or a small ' +
      'table. End every sentence, item and row with the number of its passage, like [2]. ' +
      `If the passages do not hold the answer, write only: ${NO_ANSWER}`,
    examples: [
      example(
        'When did the Tarn Library open?',
        [
          ['Tarn Library', 'The Tarn Library first opened in 1911. It holds 80,000 books.'],
          ['Tarn: parks', 'Elm Fields is the largest park.'],
          ['Kesh', 'The Kesh branch of the Tarn Library opened in May 1974.'],
        ],
        'The Tarn Library first opened in 1911 [1]. The Kesh branch of the Tarn Library opened in May 1974 [3].',
      ),
    ],
    reminder:
      'Give each answer that the passages hold, in their own words, with the passage number after each sentence.',
  },
};

export type Strength = Partial<Pick<LanguageModel, 'passages' | 'strong' | 'contextTokens'>>;

/** A server that does not tell its context may silently cut a prompt at the usual one. */
const USUAL_CONTEXT = 4096;

/** What suits this model, where that is not the general settings' own default. */
export function sizesFor(
  { passages, contextTokens = Infinity }: Strength,
  style?: Style,
): { k?: number; max_tokens?: number } {
  if (style !== 'full' || contextTokens < USUAL_CONTEXT) return { k: passages };
  const isRoomy = contextTokens >= 2 * USUAL_CONTEXT && contextTokens < Infinity;
  return isRoomy ? { k: 12, max_tokens: 768 } : { k: 8, max_tokens: 448 };
}
