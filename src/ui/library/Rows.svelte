<!-- A list that may be long: some of it at a time, each row with a button that removes it. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';

  interface Props {
    items: readonly Item[];
    /** What a row is called, and what it is found by. */
    nameOf: (item: Item) => string;
    keyOf: (item: Item) => string;
    noun: string;
    onremove: (item: Item) => void;
    row: Snippet<[Item]>;
  }
  let { items, nameOf, keyOf, noun, onremove, row }: Props = $props();

  const PAGE = 10;
  let shown: number = $state(PAGE);
  let filter: string = $state('');
  const matching = $derived(
    items.filter((item) => nameOf(item).toLowerCase().includes(filter.trim().toLowerCase())),
  );

  /** The second half of a double click would land on the row that has moved up. */
  function remove({ detail: clicks }: MouseEvent, item: Item): void {
    if (clicks < 2) onremove(item);
  }
</script>

<div class="stack small">
  {#if items.length > PAGE || filter}
    <input
      class="quiet"
      type="search"
      aria-label="Filter the {noun}"
      placeholder="Filter the {noun}"
      bind:value={filter}
    />
  {/if}
  <ul class="plain">
    {#each matching.slice(0, shown) as item (keyOf(item))}
      <li>
        <div class="row spread">{@render row(item)}</div>
        <button
          class="quiet slim"
          aria-label="Remove {nameOf(item)}"
          onclick={(event) => remove(event, item)}
        >
          Remove
        </button>
      </li>
    {/each}
  </ul>
  {#if matching.length > shown}
    <div>
      <button class="quiet slim" onclick={() => (shown += 10 * PAGE)}>
        Show more of the {matching.length.toLocaleString('en')}
      </button>
    </div>
  {/if}
</div>

<style>
  input {
    width: 16rem;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 0.75rem;
    padding-block: 0.4rem;
    border-top: 1px solid var(--line);
  }
  .row {
    gap: 0.1rem 1rem;
  }
</style>
