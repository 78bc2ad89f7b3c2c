// The model's answer from memory. It shows how much of another strategy's score is owed to retrieval.

import { promptsOf } from '../toolkit/instructions.ts';
import { fewShot, quoted } from '../toolkit/prompts.ts';
import { defineStrategy } from '../toolkit/strategy.ts';

export const closedBook = defineStrategy({
  name: 'closed-book',
  summary: 'Answer from memory, with no passage, as a control',
  unaided: true,
  async run(job, settings) {
    const messages = fewShot(promptsOf(settings).closed_book, [], quoted(job.question));
    job.recorder.warn('The answer was written with no passage, from the model’s memory.');
    return job.write('draft', { messages, maxTokens: settings.max_tokens });
  },
});
