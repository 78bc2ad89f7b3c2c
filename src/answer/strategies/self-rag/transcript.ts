// The text that a model with reflection tokens is trained on and continues. `label` writes it and the
// native critic prompts with it, so the two cannot drift apart.

import { PARAGRAPH, REFLECTIONS, spell, type Spelling } from '../../../core/text/reflection.ts';
import type { Source } from '../../../core/verify/evidence.ts';
import { quoted } from '../../toolkit/prompts.ts';
import type { SearchStep } from './tree.ts';

export interface Part {
  decision: SearchStep['decision'];
  /** What a retrieval brought. */
  passage?: Source;
  relevance?: keyof typeof REFLECTIONS.relevance;
  text?: string;
  support?: keyof typeof REFLECTIONS.support;
}

/** Someone else's text, with nothing in it that reads as a token or as a heading of the frame. */
export function harmless(text: string): string {
  return quoted(text).replace(/#{3,}/g, '#');
}

/** The frame of the published checkpoints. tools/train_self_rag.py has the same. */
export function frame(question: string): string {
  return `### Instruction:\n${harmless(question)}\n\n### Response:\n`;
}

export function transcript(parts: readonly Part[], spelling: Spelling): string {
  const pieces = parts.flatMap(({ decision, passage, relevance, text = '', support }) => [
    spell(REFLECTIONS.retrieve[decision], spelling),
    passage &&
      PARAGRAPH.join([passage.title, passage.text].map(harmless).filter(Boolean).join('\n')),
    relevance && spell(REFLECTIONS.relevance[relevance], spelling),
    harmless(text),
    support && spell(REFLECTIONS.support[support], spelling),
  ]);
  return pieces.filter(Boolean).join('');
}
