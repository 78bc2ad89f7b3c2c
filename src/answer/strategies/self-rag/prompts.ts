// What a stock model is told when it writes a Self-RAG candidate. The citation is added for it.

import type { Message } from '../../../core/ports.ts';
import type { Source } from '../../../core/verify/evidence.ts';
import { promptsOf, type Phrasing } from '../../toolkit/instructions.ts';
import { fewShot, quoted } from '../../toolkit/prompts.ts';

function task(question: string, { title, text }: Source, soFar: string): string {
  return [
    `Passage: ${[title, text].map(quoted).filter(Boolean).join('\n')}\n`,
    soFar && `Already said, and not to be repeated: ${quoted(soFar)}`,
    `Question: ${quoted(question)}`,
    'Answer briefly in full sentences.',
  ]
    .filter(Boolean)
    .join('\n');
}

const MARKET = {
  title: 'Vell: market',
  text: 'The Vell market sells fish and cheese. It closes at 2 pm.',
};
const FERRY = {
  title: 'Orla Island: transport',
  text: 'The ferry to Orla Island leaves from Kesh. The crossing takes 40 minutes. A ticket costs 12 crowns.',
};
const LIBRARY = {
  title: 'Tarn Library: history',
  text: 'It was founded in 1911 by Mira Solen. It holds 80,000 books.',
};

const EXAMPLES = [
  [
    task('Who founded the Tarn Library?', LIBRARY, ''),
    'The Tarn Library was founded by Mira Solen.',
  ],
  [
    task(
      'Tell me about the ferry to Orla Island.',
      FERRY,
      'The ferry to Orla Island leaves from Kesh.',
    ),
    'The crossing takes 40 minutes. A ticket costs 12 crowns.',
  ],
  [task('When does the Vell market close?', MARKET, ''), 'The Vell market closes at 2 pm.'],
] as const;

export function segmentPrompt(
  question: string,
  passage: Source | undefined,
  soFar: string,
  how?: Phrasing,
): Message[] {
  const { segment, segment_unaided } = promptsOf(how);
  if (passage) return fewShot(segment, EXAMPLES, task(question, passage, soFar));
  const rest = soFar && `\n\nYou have written: ${quoted(soFar)}\nWrite only what comes next.`;
  return fewShot(segment_unaided, [], quoted(question) + rest);
}
