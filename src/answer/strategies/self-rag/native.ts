// Self-RAG for a model that was trained with reflection tokens: it judges as it writes.

import { Problem } from '../../../core/errors.ts';
import type { Token } from '../../../core/ports.ts';
import { readAnswer } from '../../../core/text/answer.ts';
import {
  PARAGRAPH,
  REFLECTIONS,
  spell,
  stripReflection,
  type Spelling,
} from '../../../core/text/reflection.ts';
import { declines } from '../../../core/verify/claims.ts';
import type { Job } from '../../toolkit/job.ts';
import { likeliestOf, placeOf, supportScore, tokenOdds, utilityScore } from '../../toolkit/odds.ts';
import { wordsOf, type Reflector } from './reflector.ts';
import type { SelfRag } from './settings.ts';
import { frame, transcript, type Part } from './transcript.ts';
import type { Path } from './tree.ts';

/** Enough for the longest token of the gate, if the model spells it out in pieces. */
const GATE_TOKENS = 10;
const SPARE_TOKENS = 200;

function textOf(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join('');
}

/** The first segment of a reply, and whether the model went on after it. */
function firstSegment(tokens: readonly Token[]): {
  own: Token[];
  text: string;
  closed: boolean;
  more: boolean;
} {
  const start = tokens.findIndex((_, i) => stripReflection(textOf(tokens.slice(0, i + 1))).trim());
  const after = tokens.slice(Math.max(0, start));
  const [next, ...marks] = [REFLECTIONS.retrieve, REFLECTIONS.support, REFLECTIONS.utility].map(
    (family) => (placeOf(after, family) < 0 ? Infinity : placeOf(after, family)),
  );
  const end = Math.min(next!, ...marks);
  const clean = (length: number): string =>
    stripReflection(textOf(tokens.slice(0, start + length))).trim();
  const text = clean(end + 1);
  return {
    own: after.slice(0, next),
    text: wordsOf(readAnswer(text, 0)),
    closed: end < Infinity,
    more: next! < Infinity || clean(Infinity) !== text,
  };
}

export function nativeReflector(
  { recorder, ports: { model } }: Job,
  { segment_max_tokens }: SelfRag,
): Reflector {
  const { question, settings } = recorder.run;
  const maxTokens = Math.min(settings.max_tokens, segment_max_tokens!);
  const parts = new Map<number, Part>();
  let spelling: Spelling = 'published';

  /** Only the latest passage is kept, so that the prompt does not grow by one with each segment. */
  const promptFor = (path: Path, next?: Part): string => {
    const all = [...path.map(({ id }) => parts.get(id)!), ...(next ? [next] : [])];
    const latest = all.findLast(({ passage }) => passage);
    const shown = all.map((part) => (part === latest ? part : { ...part, passage: undefined }));
    return frame(question) + transcript(shown, spelling);
  };

  const learnSpelling = (tokens: Token[]): void => {
    const spelled = (as: Spelling): string[] =>
      Object.values(REFLECTIONS.retrieve).map((token) => spell(token, as));
    const odds = tokenOdds(tokens, { published: spelled('published'), named: spelled('named') }, 0);
    if (!odds) {
      throw new Problem(
        'model',
        `${model.id} wrote no reflection token, so it cannot be its own critic. Choose the prompted ` +
          'critic, or a model trained for Self-RAG on a server that does not hide special tokens.',
      );
    }
    spelling = likeliestOf(odds);
  };

  return {
    async fits(passage) {
      const content = promptFor([], { decision: 'yes', passage });
      const tokens = await model.countTokens([{ role: 'user', content }]);
      return tokens + maxTokens + SPARE_TOKENS <= model.contextTokens;
    },

    async gate(path) {
      const request = { prompt: promptFor(path), maxTokens: model.reflects ? 1 : GATE_TOKENS };
      const tokens = await recorder.weigh({ messages: [], ...request });
      if (path.length === 0) learnSpelling(tokens);
      return tokenOdds(tokens, REFLECTIONS.retrieve, 0);
    },

    async write({ id, path, decision, passage }) {
      const part: Part = { decision };
      if (decision === 'yes') part.passage = recorder.run.passages[passage! - 1];
      const { tokens, finish } = await recorder.writeWeighed({
        messages: [],
        prompt: promptFor(path, part),
        maxTokens,
        stop: PARAGRAPH[0],
      });
      const { own, text, closed, more } = firstSegment(tokens);
      const first = <L extends string>(
        among: Token[],
        family: Record<L, readonly string[]>,
      ): Record<L, number> | null =>
        placeOf(among, family) < 0 ? null : tokenOdds(among, family, placeOf(among, family));
      const relevance = decision === 'yes' ? tokenOdds(tokens, REFLECTIONS.relevance, 0) : null;
      const support = passage === null ? null : first(own, REFLECTIONS.support);
      const utility = first(tokens, REFLECTIONS.utility);
      parts.set(id, {
        ...part,
        text,
        ...(relevance && { relevance: likeliestOf(relevance) }),
        ...(support && { support: likeliestOf(support) }),
      });
      const ending = more ? 'open' : finish === 'length' && !closed ? 'length' : 'end';
      return {
        id,
        text,
        passage,
        relevance: decision === 'continue' ? path.at(-1)!.relevance : (relevance?.yes ?? null),
        support: support && supportScore(support),
        utility: utility && utilityScore(utility),
        ending:
          !text || declines(text) || path.some((said) => said.text === text) ? 'declined' : ending,
      };
    },

    rate: (aspect, candidate) => Promise.resolve(candidate[aspect]),
  };
}
