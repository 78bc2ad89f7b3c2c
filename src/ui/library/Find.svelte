<!-- A search of one collection, to see what a question would find. It needs no model. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '../../core/errors.ts';
  import type { Retrieval } from '../../core/ports.ts';
  import type { Collection } from '../../library/collection.ts';
  import { useSession } from '../session/session.ts';
  import Passages from '../shared/Passages.svelte';

  let { collection }: { collection: Collection } = $props();

  const { search } = useSession();

  const HITS = 5;
  let query: string = $state('');
  /** A new object for each search, so that the same words can be searched for again. */
  let asked: { query: string } | null = $state.raw(null);
  const { id, revision } = $derived(collection);
  // It searches again whenever the files change.
  const finding = $derived.by((): Promise<Retrieval> | null => {
    const [wanted, within] = [revision && asked?.query, id];
    return wanted ? untrack(() => search.find(within, wanted, HITS)) : null;
  });

  function find(event: SubmitEvent): void {
    event.preventDefault();
    asked = { query: query.trim() };
  }
</script>

<form class="row small" role="search" onsubmit={find}>
  <input
    class="grow"
    type="search"
    dir="auto"
    maxlength="1000"
    aria-label="Search this collection"
    placeholder="Search this collection"
    bind:value={query}
    oninput={({ currentTarget }) => currentTarget.value || (asked = null)}
  />
  <button>Search</button>
</form>
{#if finding}
  {#await finding}
    <p class="small soft working" role="status">Searching…</p>
  {:then { hits, method, searched }}
    {#if searched}<p class="small soft" role="status">Searched for “{searched}”.</p>{/if}
    {#if hits.length === 0}<p class="small soft" role="status">No passage matches.</p>{/if}
    <div data-found={method}><Passages passages={hits} collection={collection.id} /></div>
  {:catch error}
    <p class="small problem" role="alert">{messageOf(error)}</p>
  {/await}
{/if}
