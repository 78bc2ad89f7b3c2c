<!-- A table that scrolls sideways, by touch or keyboard, when the screen is too narrow for it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="card" role="region" aria-label={label} tabindex="0">
  <table>{@render children()}</table>
</div>

<style>
  div {
    position: relative;
    padding: 0;
    overflow-x: auto;
  }
  table {
    overflow-wrap: normal;
    font-size: 0.9rem;
    font-variant-numeric: tabular-nums;
  }
  table :global(:is(th, td)) {
    padding: 0.45rem 0.9rem;
    font-weight: 400;
    text-align: start;
  }
  table :global(thead th) {
    color: var(--soft);
    font-size: 0.8rem;
    font-weight: 600;
    vertical-align: bottom;
  }
  table :global(tbody tr) {
    border-top: 1px solid var(--line);
  }
  table :global(.figure) {
    text-align: end;
  }
  table :global(td.figure) {
    white-space: nowrap;
  }
</style>
