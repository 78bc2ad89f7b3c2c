<!-- What can be done with a finished answer. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { STRATEGY_NAMES, type StrategyName } from '../../answer/settings.ts';
  import CopyButton from '../shared/CopyButton.svelte';
  import { asking } from '../state/asking.svelte.ts';
  import { engine } from '../state/engine.svelte.ts';

  interface Props {
    text: string;
    strategy: string;
    comparable: boolean;
    /** Further buttons. */
    children: Snippet;
  }
  let { text, strategy, comparable, children }: Props = $props();

  const others = $derived(STRATEGY_NAMES.filter((name) => name !== strategy));
  let other: StrategyName = $derived(strategy === 'self-refine' ? 'auto' : 'self-refine');
</script>

<div class="row small actions">
  <span class="row">
    <CopyButton {text} label="Copy with references" />
    {@render children()}
  </span>
  {#if comparable}
    <span class="row">
      <button disabled={engine.busy} onclick={() => asking.compare(other)}>Compare with</button>
      <select aria-label="Strategy to compare with" bind:value={other}>
        {#each others as name (name)}<option>{name}</option>{/each}
      </select>
    </span>
  {/if}
</div>

<style>
  .actions {
    justify-content: space-between;
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }
  button,
  select {
    border-color: var(--line);
  }
</style>
