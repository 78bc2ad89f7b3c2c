<!-- A table that scrolls sideways, by touch or keyboard, when the screen is too narrow for it, and says so. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
  let [room, width] = $state([0, 0]);
  let scrolled: number = $state(0);
  const hidesMore = $derived(scrolled + room < width - 2);
</script>

{#if width > room + 2}<p class="small soft" aria-hidden="true">Scroll sideways for more →</p>{/if}
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  class={['card', { hidesMore, scrolled }]}
  role="region"
  aria-label={label}
  tabindex="0"
  bind:clientWidth={room}
  onscroll={({ currentTarget }) => (scrolled = currentTarget.scrollLeft)}
>
  <table bind:offsetWidth={width}>{@render children()}</table>
</div>

<style>
  div {
    position: relative;
    padding: 0;
    overflow-x: auto;
  }
  p {
    text-align: end;
  }
  .hidesMore {
    box-shadow: inset -1rem 0 0.75rem -0.75rem var(--edge);
  }
  /* The names of the rows stay in sight. */
  table :global(tr > :first-child) {
    position: sticky;
    inset-inline-start: 0;
    z-index: 1;
    background: var(--card);
  }
  .scrolled :global(tr > :first-child) {
    box-shadow: inset -1px 0 var(--edge);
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
  @media (max-width: 40rem) {
    table :global(:is(th, td)) {
      padding-inline: 0.55rem;
    }
    table :global(tr > :first-child) {
      max-width: 9.5rem;
      font-size: 0.8rem;
      overflow-wrap: break-word;
    }
  }
</style>
