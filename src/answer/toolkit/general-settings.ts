// The settings that every Run records, whatever its strategy.

import { STYLES } from '../../core/ports.ts';
import { amount, oneOf, share, toggle, whole, type Setting } from './setting.ts';

export const CRITIQUES = ['generic', 'targeted', 'self', 'shuffled'] as const;
export type CritiqueKind = (typeof CRITIQUES)[number];
export const KEEP_RULES = ['better', 'always'] as const;
export type KeepRule = (typeof KEEP_RULES)[number];

const NOT_IN_PAGE = { offered: ['flag', 'lab'] } as const;

export const GENERAL = {
  k: whole(
    5,
    [1, 50],
    'The most passages to retrieve; the small model takes 3, and a strong one 8 or 12',
  ),
  rounds: whole(1, [0, 5], 'The most revisions', NOT_IN_PAGE),
  max_tokens: whole(256, [1, 4096], 'The longest reply; a strong model gets 448 or 768'),
  temperature: amount(0, [0, 2], '0 takes the likeliest word each time'),
  rate: share(0.5, 'How often the random strategy revises', NOT_IN_PAGE),
};

/** A Run records it only if it is `full`, or was chosen. */
export const STYLE = oneOf(
  undefined,
  STYLES,
  'How the answer is asked for, if not as suits the model',
);

export const RERANK = toggle('Put what is found in order with a cross-encoder', {
  label: 'Order of passages',
  words: { false: 'As searched', true: 'Reranked by a cross-encoder' },
});

/** It is off unless the strategy `declines`, so that the others show what the model itself wrote. */
export const DECLINE: Setting<boolean> = {
  ...toggle('Set aside a reply that seems to be a guess, as auto does', {
    label: 'A reply that seems to be a guess',
    words: { unset: 'As suits the strategy', false: 'Show it', true: 'Decline to answer' },
  }),
  usual: undefined,
};

/** A Run records it only if it was chosen, in place of the calibrated one. */
export const THRESHOLD = amount(undefined, [0.01, 1], 'The score that a sentence needs to pass', {
  offered: ['lab'],
});

export function critiqueSetting(usual: CritiqueKind): Setting<CritiqueKind> {
  return oneOf(usual, CRITIQUES, 'What the model is told', {
    words: {
      unset: 'The strategy’s own critique',
      generic: 'Only to check its answer',
      targeted: 'Which sentences failed',
      self: 'Its own feedback',
      shuffled: 'The wrong sentences, as a control',
    },
  });
}

export function keepSetting(usual: KeepRule): Setting<KeepRule> {
  return oneOf(usual, KEEP_RULES, 'When a revision is kept', NOT_IN_PAGE);
}
