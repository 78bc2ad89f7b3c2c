<!-- Self-RAG's search as a tree. Moving a weight ranks its candidates again, with no model call. -->
<script lang="ts">
  import type { Run } from '../../answer/run.ts';
  import { answerOf } from '../../answer/strategies/self-rag/reflector.ts';
  import type { SelfRag, Weights as Ranking } from '../../answer/strategies/self-rag/settings.ts';
  import {
    bestPath,
    describeShortfall,
    isUnfinished,
    type SearchStep,
  } from '../../answer/strategies/self-rag/tree.ts';
  import { useSession } from '../session/session.ts';
  import Branch from './Branch.svelte';
  import Weights from './Weights.svelte';

  interface Props {
    run: Run;
    tree: SearchStep[];
    settings: SelfRag;
    done: boolean;
    /** Absent if it cannot be asked again here. */
    onagain?: (weights: Ranking) => void;
    onopen: (passage: number) => void;
  }
  let { run, tree, settings, done, onagain, onopen }: Props = $props();

  const { loaded } = useSession();

  let moved: Partial<Ranking> = $state.raw({});
  const weights = $derived({ ...settings, ...moved });
  const changed = $derived(
    Object.entries(moved).some(([key, value]) => settings[key as 'beta'] !== value),
  );
  const best = $derived(bestPath(tree, weights));
  const same = $derived(answerOf(best) === answerOf(bestPath(tree, settings)));
</script>

<section class="stack small" aria-label="Search tree">
  <h2 class="eyebrow">The search</h2>
  <p class="soft">
    Each candidate scores α × relevance + β × support + γ × utility. Move a weight to rank them
    again.
    {#if settings.utility_scale === 'fifths'}Utility is shown from −1 to 1, and counts from 0.2 to
      1.{/if}
    {#if settings.support_by === 'verifier'}Support is the verifier’s.{/if}
  </p>
  <Weights {weights} onchange={(fields) => (moved = { ...moved, ...fields })} />

  <Branch {tree} path={[]} {best} {weights} {done} passages={run.passages} {onopen} />

  {#if changed}
    <div class="outcome note stack">
      <div class="stack" role="status">
        {#if same}
          <p>These weights choose the same answer.</p>
        {:else}
          <p>These weights choose another answer, which has not been verified:</p>
          <p class="answer" dir="auto">{answerOf(best)}</p>
          {#if done && isUnfinished(tree, best)}<p class="soft">
              The search did not go on from there.
            </p>{/if}
        {/if}
        {#if describeShortfall(best, weights)}<p class="caveat">
            {describeShortfall(best, weights)}
          </p>{/if}
      </div>
      <div class="row">
        {#if onagain}
          <button disabled={loaded.busy} onclick={() => onagain(weights)}>
            Ask again with these weights
          </button>
        {/if}
        <button onclick={() => (moved = {})}>Reset</button>
      </div>
    </div>
  {/if}
</section>

<style>
  section {
    padding-inline: 0.25rem;
  }
  .outcome {
    position: sticky;
    bottom: 0.5rem;
    max-height: 40vh;
    overflow: auto;
    border: 1px solid var(--edge);
  }
  [role='status'] {
    gap: 0.35rem;
  }
  .answer {
    font: 1.05rem / 1.5 var(--serif);
  }
</style>
