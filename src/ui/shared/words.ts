// What the page calls things.

import type { Run } from '../../answer/run.ts';
import type { Stage } from '../../answer/toolkit/record.ts';
import { MODELS, type Model } from '../../models/catalogue.ts';

/** A conversation's id follows the first, and may follow the second after a slash. */
export const THREAD_ADDRESS = '#/ask/thread/';
export const TABLE_ADDRESS = '#/table';

export const ROLES: Record<Model['role'], string> = {
  chat: 'writes the answer',
  verifier: 'checks each citation',
  embedder: 'finds passages by meaning',
  reranker: 'puts passages in order',
  attributor: 'shows what an answer relied on',
};

export const STAGES: Record<Stage, { noun: string; doing: string }> = {
  retrieve: { noun: 'Search', doing: 'Finding passages' },
  draft: { noun: 'Draft', doing: 'Writing a draft' },
  trigger: { noun: 'Trigger', doing: 'Checking the draft' },
  recite: { noun: 'Re-citing', doing: 'Looking for better citations' },
  critique: { noun: 'Critique', doing: 'Working out what to fix' },
  revise: { noun: 'Revision', doing: 'Revising' },
  verify: { noun: 'Verification', doing: 'Checking each sentence' },
  gate: { noun: 'Gate', doing: 'Deciding whether to retrieve' },
  segment: { noun: 'Candidates', doing: 'Writing a candidate' },
  reflect: { noun: 'Reflection', doing: 'Scoring the candidates' },
  grade: { noun: 'Grading', doing: 'Grading the passages' },
  query: { noun: 'New query', doing: 'Rewriting the query' },
  sample: { noun: 'Samples', doing: 'Writing another answer' },
};

export const RETRIEVAL_WORDS: Record<Run['retrieval'], string> = {
  keyword: 'Search was by keyword.',
  fused: 'Search was by keyword and meaning.',
  given: 'The passages came with the question.',
};

/** Its name in the catalogue, or else the last part of its id. */
export function modelName(id: string): string {
  return MODELS.find((model) => model.id === id)?.name ?? (id.split(/[\\/]/).at(-1) || id);
}

export function namesOf(models: readonly Model[]): string {
  return new Intl.ListFormat('en-GB').format(models.map(({ name }) => name));
}

export function formatDate(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}
