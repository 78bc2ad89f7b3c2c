// Self-RAG (Asai et al., 2023): what it declares, and its search in plain words.

import { formatScore } from '../../../core/text/units.ts';
import { GENERAL } from '../../toolkit/general-settings.ts';
import { defineStrategy } from '../../toolkit/strategy.ts';
import { APPROXIMATION, SELF_RAG_SETTINGS, SelfRag, withPreset } from './settings.ts';
import { SearchTrace, type SearchStep, type Segment } from './tree.ts';

export function describeDecision({ decision, limited, after, candidates }: SearchStep): string {
  if (decision === 'no' && after !== null && candidates.length === 0) return 'Do not search';
  const did = {
    yes: 'Retrieve',
    no: 'Write with no passage',
    continue: limited ? 'Continue with what was found' : 'Continue with the same passage',
  }[decision];
  return limited ? `${did}, since no retrieval is left` : did;
}

function describeSegment(segment: Segment, i: number, tree: readonly SearchStep[]): string {
  const step = tree.find(({ candidates }) => candidates.some(({ id }) => id === segment.candidate));
  if (!step) return '';
  const scores = (['relevance', 'support', 'utility'] as const)
    .filter((aspect) => segment[aspect] !== null)
    .map((aspect) => `${aspect} ${formatScore(segment[aspect])}`);
  const kept =
    step.candidates.length > 1
      ? ` Of ${step.candidates.length} candidates, that from [${segment.passage}] was kept.`
      : '';
  return `Segment ${i + 1}: ${describeDecision(step)} (gate ${formatScore(step.retrieve)}).${kept} Score ${formatScore(segment.score)}${scores.length > 0 ? `: ${scores.join(', ')}` : ''}.`;
}

export const selfRag = defineStrategy({
  name: 'self-rag',
  summary: 'Write each sentence from every passage, and keep the best',
  settings: {
    self_rag: { help: 'Self-RAG’s settings', schema: SelfRag, parts: SELF_RAG_SETTINGS },
  },
  settle(chosen, { reflects }) {
    // It reads one passage at a time, so how many the model can keep apart does not matter.
    const { k, critic = reflects ? 'native' : 'prompted', ...rest } = withPreset(chosen.self_rag);
    // A segment that is allowed more than a whole reply would still be cut at that.
    const longest = rest.segment_max_tokens!;
    const more = longest > Math.max(GENERAL.max_tokens.usual!, chosen.max_tokens ?? 0);
    return {
      k: chosen.k ?? k,
      ...(more && { max_tokens: longest }),
      self_rag: { ...rest, critic },
    };
  },
  trace: SearchTrace,
  traceInRun: true,
  async run(job, settings) {
    // The page's first screen lists the strategies, and does without this code.
    const { BeamSearch } = await import('./search.ts');
    return new BeamSearch(job, settings.self_rag).run();
  },
  describe: ({ segments, tree }) => segments.map((segment, i) => describeSegment(segment, i, tree)),
  caveats({ segments }, { settings, abstained }) {
    const unaided = segments.filter(({ passage }) => passage === null).length;
    return [
      unaided > 0 &&
        !abstained &&
        `${unaided === segments.length ? 'The answer' : 'Part of the answer'} was written with no passage, from the model’s memory.`,
      settings.self_rag?.critic === 'prompted' && APPROXIMATION,
    ];
  },
});
