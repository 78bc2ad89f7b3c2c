// The three lessons, as data. None of them says how it comes out: that is for the runs to show.

import { critiqueAblation } from '../presets.ts';

export interface Lesson {
  title: string;
  summary: string;
  background: string;
  prediction: { question: string; choices: string[] };
  /** The conditions that an experiment needs for it. */
  strategies: string[];
  /** What to look for in the results. */
  guide: string;
  questions: string[];
}

export const LESSONS = {
  citations: {
    title: 'Are citations true?',
    summary: 'Judge a model’s citations yourself, and set your judgement beside a verifier’s.',
    background:
      'A language model writes “[2]” as it writes any other word: because it is likely. Nothing makes ' +
      'passage 2 say what the sentence says. The only way to know is to read it, or have another model read it.',
    prediction: {
      question:
        'Of the sentences in a small model’s first drafts, how many are supported by what they cite?',
      choices: [
        'Under half',
        'From half to three quarters',
        'From three quarters to nine in ten',
        'Over nine in ten',
      ],
    },
    strategies: ['baseline'],
    guide:
      'Citation recall is the share of sentences that their citations support, and answers your prediction. ' +
      'It comes from a third model, the judge, on all the drafts.',
    questions: [
      'Pick a sentence on which you and the verifier differ, or else the hardest one. Who is right, and why?',
      'Can a sentence be true and its citation false? Can it be supported and still be a bad answer?',
    ],
  },
  critique: {
    title: 'Does self-critique help?',
    summary: 'See what happens when a model reviews its own answers, and what that costs.',
    background:
      'Self-Refine has a model criticise its draft and then write it again, every time. The baseline keeps ' +
      'the draft. Citeloop’s auto repairs only the sentences that an outside check fails. All three start from the same drafts.',
    prediction: {
      question:
        'After the model has criticised and rewritten its own answers, their citations are…',
      choices: ['Clearly better', 'About the same', 'Clearly worse'],
    },
    strategies: ['baseline', 'self-refine', 'auto'],
    guide:
      'Citation F1 says how well the sentences are supported, and STR-EM how much of the expected answer is there. ' +
      'A difference whose interval includes 0 may be chance.',
    questions: [
      'Did self-critique help? Give the difference, its interval, and the cost in tokens.',
      'Read the feedback in the examples. What could the model know when it criticised its draft that it did not know when it wrote it?',
    ],
  },
  timing: {
    title: 'When to refine, or what to say?',
    summary: 'Change one thing at a time, and find which part of refining does the work.',
    background:
      'Refining takes two choices: when to revise, and what to tell the model. To test “when”, the verifier’s trigger ' +
      '(nli) is set against chance at the same rate (random). To test “what”, the trigger stays and the critique ' +
      'changes: generic, targeted at the failed sentences, the model’s own, or shuffled to name the wrong ones.',
    prediction: {
      question: 'Which does more for the citations?',
      choices: ['Choosing when to revise', 'Choosing what to say', 'Both about equally', 'Neither'],
    },
    strategies: critiqueAblation('nli'),
    guide:
      'In the second table each row changes one thing. Compare the “When” row with the “What” rows.',
    questions: [
      'Which mattered more here? Give the differences and their intervals.',
      'Why must random revise as often as the trigger does? What would you change to get firmer evidence?',
    ],
  },
} satisfies Record<string, Lesson>;
export type LessonName = keyof typeof LESSONS;
export const LESSON_NAMES = Object.keys(LESSONS) as LessonName[];
