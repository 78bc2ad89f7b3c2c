<!-- One decision and its candidates. The best answer runs straight down, and other branches step in. -->
<script lang="ts">
  import { flip } from 'svelte/animate';
  import { prefersReducedMotion } from 'svelte/motion';
  import type { Run } from '../../answer/run.ts';
  import { describeDecision } from '../../answer/strategies/self-rag/index.ts';
  import type { SelfRag } from '../../answer/strategies/self-rag/settings.ts';
  import {
    inOrder,
    stepAfter,
    type Path,
    type SearchStep,
  } from '../../answer/strategies/self-rag/tree.ts';
  import { formatScore } from '../../core/text/units.ts';
  import Branch from './Branch.svelte';
  import Candidate from './Candidate.svelte';

  interface Props {
    tree: SearchStep[];
    /** What leads to this decision. */
    path: Path;
    best: Path;
    weights: SelfRag;
    done: boolean;
    passages: Run['passages'];
    onopen: (passage: number) => void;
  }
  let { path, ...shared }: Props = $props();

  const { tree, best, weights, done, passages, onopen } = $derived(shared);
  const step = $derived(stepAfter(tree, path));
  const kept = $derived(step?.candidates.find(({ id }) => id === best[path.length]?.id));
  const goesOn = $derived(kept && stepAfter(tree, [...path, kept]));
</script>

{#if step}
  <div class={['step', { trunk: kept, 'goes-on': goesOn }]}>
    <p class="row spread decision">
      <strong>Segment {path.length + 1}: {describeDecision(step)}</strong>
      <span class="soft">
        Gate {formatScore(step.retrieve)}, threshold {weights.retrieval_threshold}{step.continue ===
        null
          ? ''
          : `; continue ${formatScore(step.continue)}`}
      </span>
    </p>
    {#if step.query !== null && path.length > 0}<p class="soft" dir="auto">
        Searched for “{step.query}”
      </p>{/if}
    {#if done && step.candidates.length === 0}<p class="soft">No candidate was written.</p>{/if}
    <ol class="plain stack">
      {#each inOrder(step, weights) as candidate (candidate.id)}
        <li animate:flip={{ duration: prefersReducedMotion.current ? 0 : 150 }}>
          <Candidate
            {candidate}
            {weights}
            {done}
            kept={candidate === kept}
            source={passages[(candidate.passage ?? 0) - 1]}
            {onopen}
          />
          {#if candidate !== kept && stepAfter(tree, [...path, candidate])}
            <details open={path.length === 0}>
              <summary class="soft">What followed it</summary>
              <Branch {...shared} path={[...path, candidate]} />
            </details>
          {/if}
        </li>
      {/each}
    </ol>
  </div>
  {#if kept && goesOn}<Branch {...shared} path={[...path, kept]} />{/if}
{/if}

<style>
  .step {
    --stem: var(--edge);
    position: relative;
    padding-inline-start: 1.4rem;
  }
  .trunk {
    --stem: var(--accent);
  }
  .step::before {
    content: '';
    position: absolute;
    inset-inline-start: 0;
    top: 0.3rem;
    width: 0.75rem;
    height: 0.75rem;
    border-radius: 50%;
    background: var(--stem);
  }
  .step::after {
    content: '';
    position: absolute;
    inset-block: 0.5rem 0;
    inset-inline-start: calc(0.375rem - 1px);
    border-inline-start: 2px solid var(--stem);
  }
  .goes-on::after {
    bottom: -1.2rem;
  }
  .decision {
    gap: 0 1rem;
  }
  ol {
    gap: 0.4rem;
    margin-top: 0.4rem;
  }
  li {
    position: relative;
  }
  li::before {
    content: '';
    position: absolute;
    top: 1.2rem;
    inset-inline-start: -1rem;
    width: 1rem;
    border-top: 2px solid var(--stem);
  }
  summary {
    width: fit-content;
    padding: 0.25rem;
  }
</style>
