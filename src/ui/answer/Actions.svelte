<!-- What can be done with a finished answer. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { STRATEGY_NAMES, type StrategyName } from '../../answer/registry.ts';
  import { useSession } from '../session/session.ts';
  import CopyButton from '../shared/CopyButton.svelte';

  interface Props {
    text: string;
    strategy: string;
    oncompare?: (strategy: StrategyName) => void;
    /** Further buttons. */
    children: Snippet;
  }
  let { text, strategy, oncompare, children }: Props = $props();

  const { loaded } = useSession();
  const others = $derived(STRATEGY_NAMES.filter((name) => name !== strategy));
  let other: StrategyName = $derived(strategy === 'self-refine' ? 'auto' : 'self-refine');
</script>

<div class="row spread small actions">
  <span class="row">
    <CopyButton {text} label="Copy with references" />
    {@render children()}
  </span>
  {#if oncompare}
    <span class="row">
      <button class="quiet" disabled={loaded.busy} onclick={() => oncompare(other)}>
        Compare with
      </button>
      <select class="quiet" aria-label="Strategy to compare with" bind:value={other}>
        {#each others as name (name)}<option>{name}</option>{/each}
      </select>
    </span>
  {/if}
</div>
