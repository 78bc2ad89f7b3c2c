<!-- A list of work that this browser has kept, from which any or all can be removed and put back. -->
<script lang="ts" generics="Item extends { id: string }, Whole">
  import { count } from '../../core/text/units.ts';
  import { useState } from '../session/session.ts';
  import { Removals } from './removals.svelte.ts';
  import Rows from './Rows.svelte';

  interface Props {
    heading: string;
    /** For one of them, as "past answer". */
    noun: string;
    /** What stands here while there are none. */
    empty?: string;
    items: readonly Item[];
    /** `about` starts a sentence about it. */
    describe: (item: Item) => { name: string; about: string; address: string; details: string[] };
    remove: (ids: string[]) => Promise<Whole[]>;
    putBack: (removed: Whole[]) => Promise<unknown>;
  }
  let { heading, noun, empty, items, describe, remove, putBack }: Props = $props();

  const removals = useState(Removals);
  const headingId = $props.id();

  function removeThese(chosen: readonly Item[]): void {
    void removals.attempt(async () => {
      const removed = await remove(chosen.map(({ id }) => id));
      if (removed.length === 0) return undefined;
      const what =
        chosen.length > 1
          ? `${count(chosen.length, noun)} were`
          : `${describe(chosen[0]!).about} was`;
      return { message: `${what} removed.`, undo: () => putBack(removed) };
    });
  }

  function clear(): void {
    if (confirm(`Remove all ${count(items.length, noun)} from this browser?`)) removeThese(items);
  }
</script>

<section class="stack" aria-labelledby={headingId}>
  <div class="row spread">
    <h2 id={headingId}>{heading}</h2>
    {#if items.length > 1}<button class="small quiet slim" onclick={clear}>Remove all</button>{/if}
  </div>
  {#if items.length === 0}
    <p class="small soft">{empty}</p>
  {:else}
    <Rows
      {items}
      noun="{noun.split(' ').at(-1)}s"
      nameOf={(item) => describe(item).name}
      keyOf={({ id }) => id}
      onremove={(item) => removeThese([item])}
    >
      {#snippet row(item)}
        {const { name, address, details } = $derived(describe(item))}
        <a class="action full" href={address} dir="auto">{name}</a>
        <span class="soft">{details.filter(Boolean).join(' · ')}</span>
      {/snippet}
    </Rows>
  {/if}
</section>

<style>
  a {
    font-size: 1rem;
  }
</style>
