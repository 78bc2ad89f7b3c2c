<!-- One of Self-RAG's candidates, with its passage and scores. -->
<script lang="ts">
  import { ASPECTS } from '../../answer/strategies/self-rag/reflector.ts';
  import type { Weights } from '../../answer/strategies/self-rag/settings.ts';
  import { fallsShort, scoreOf, type Candidate } from '../../answer/strategies/self-rag/tree.ts';
  import type { Passage } from '../../core/ports.ts';
  import { formatScore } from '../../core/text/units.ts';

  interface Props {
    candidate: Candidate;
    source?: Passage;
    weights: Weights;
    kept: boolean;
    done: boolean;
    onopen: (passage: number) => void;
  }
  let { candidate, source, weights, kept, done, onopen }: Props = $props();

  const { text, passage, ending } = $derived(candidate);
  const scored = $derived(
    ending === 'declined' ? [] : ASPECTS.filter((aspect) => candidate[aspect] !== null),
  );
  const short = $derived(
    ending !== 'declined' && (done || candidate.support !== null) && fallsShort(candidate, weights),
  );
</script>

<div class={['candidate', { kept }]} data-candidate={candidate.id} data-kept={kept || undefined}>
  <p class={ending === 'declined' ? 'soft' : 'text'} dir="auto">
    {ending === 'declined' ? 'The model found nothing to add from this.' : text}
    {#if passage !== null}
      <button
        class="inline"
        aria-label="Passage {passage}: {source?.title}"
        title={source?.title}
        onclick={() => onopen(passage)}
      >
        <span>{passage}</span>
      </button>
    {/if}
  </p>
  {#if scored.length > 0}
    <p class="total">
      <span class="unseen">Score</span>
      {formatScore(scoreOf(candidate, weights))}
    </p>
  {/if}
  <p class="scores soft">
    {#each scored as aspect (aspect)}
      {const value = $derived(candidate[aspect]!)}
      <span>
        <i style:--share="{100 * (aspect === 'utility' ? (value + 1) / 2 : value)}%"></i>
        {aspect}
        {formatScore(value)}
      </span>
    {/each}
    {#if short}<span class="short">Under the minimum support</span>{/if}
    {#if kept}<span class="mark">Kept</span>{/if}
  </p>
</div>

<style>
  .candidate {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: baseline;
    column-gap: 1rem;
    padding: 0.45rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: 0.5rem;
    background: var(--card);
  }
  .kept {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  .text {
    font: 1rem / 1.5 var(--serif);
  }
  button span {
    padding: 0 0.3rem;
    border-color: var(--line);
    color: var(--accent);
    font: 600 0.75rem / 1.35rem var(--sans);
  }
  .total {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
  .scores {
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
    gap: 0.1rem 0.9rem;
    font-size: 0.8rem;
    font-variant-numeric: tabular-nums;
  }
  i {
    display: inline-block;
    width: 1.75rem;
    height: 0.35rem;
    border-radius: 0.2rem;
    vertical-align: 0.1em;
    background: linear-gradient(to right, var(--accent) var(--share), var(--line) 0);
  }
  .short {
    color: var(--doubt);
  }
  .mark {
    margin-inline-start: auto;
    color: var(--accent);
    font-weight: 600;
  }
</style>
