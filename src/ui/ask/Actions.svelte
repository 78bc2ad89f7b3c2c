<!-- What can be done with a finished answer. -->
<script lang="ts">
  import { STRATEGY_NAMES, type StrategyName } from '../../strategies/settings.ts';
  import { asking } from '../state/asking.svelte.ts';
  import { engine } from '../state/engine.svelte.ts';

  let { text, strategy, comparable }: { text: string; strategy: string; comparable: boolean } =
    $props();

  const others = $derived(STRATEGY_NAMES.filter((name) => name !== strategy));
  let other: StrategyName = $derived(strategy === 'self-refine' ? 'nli' : 'self-refine');
  let copy: 'idle' | 'done' | 'refused' = $state('idle');

  async function copyText(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      copy = 'done';
      setTimeout(() => (copy = 'idle'), 2000);
    } catch {
      copy = 'refused';
    }
  }
</script>

<div class="row small actions">
  <span class="row">
    <button onclick={copyText}>Copy with references</button>
    <span class="soft" aria-live="polite">{copy === 'done' ? 'Copied' : ''}</span>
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
{#if copy === 'refused'}
  <label class="stack small">
    The browser does not let this page use the clipboard. Copy the text from here:
    <textarea readonly rows="6" value={text} {@attach (area) => area.select()}></textarea>
  </label>
{/if}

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
