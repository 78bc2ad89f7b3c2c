<!-- Some of a collection's files. With none ticked, all of them are meant. -->
<script lang="ts">
  import { messageOf } from '../../core/errors.ts';
  import { count } from '../../core/text/units.ts';
  import type { Collection } from '../../library/collection.ts';
  import { useSession } from '../session/session.ts';

  let { collection, chosen = $bindable() }: { collection: Collection; chosen: string[] } = $props();

  const { search, loaded } = useSession();
  const SHOWN = 200;
  let open: boolean = $state(false);
  let filter: string = $state('');
  const { id, revision, documents } = $derived(collection);
  const listing = $derived(open && revision ? search.retrieverFor(id).files!() : undefined);

  function matching(names: string[]): string[] {
    const all = [...new Set([...names, ...chosen])];
    return all.filter((name) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  }

  function tick(name: string, on: boolean): void {
    chosen = on ? [...chosen, name] : chosen.filter((other) => other !== name);
  }
</script>

<details class={['small', { full: open }]} bind:open>
  <summary class="soft" dir="auto">
    {#if chosen.length === 0}{documents > 1 ? `All ${count(documents, 'file')}` : 'Its one file'}
    {:else if chosen.length === 1}Only {chosen[0]}
    {:else}Only {chosen.length} of {count(documents, 'file')}{/if}
  </summary>
  {#await listing then names}
    {#if names}
      {const found = $derived(matching(names))}
      <fieldset class="note stack tight" disabled={loaded.busy}>
        <legend class="unseen">Files to answer from</legend>
        <div class="row">
          {#if names.length > 10}
            <input
              class="quiet slim"
              type="search"
              aria-label="Filter the files"
              placeholder="Filter the files"
              bind:value={filter}
            />
          {/if}
          <button
            type="button"
            class="quiet slim"
            disabled={chosen.length === 0}
            onclick={() => (chosen = [])}
          >
            Use them all
          </button>
        </div>
        <div class="columns">
          {#each found.slice(0, SHOWN) as name (name)}
            <label dir="auto">
              <input
                type="checkbox"
                bind:checked={() => chosen.includes(name), (on) => tick(name, on)}
              />
              {name}
            </label>
          {/each}
        </div>
        {#if found.length > SHOWN}<p class="soft">
            Filter to see the other {found.length - SHOWN}.
          </p>{/if}
      </fieldset>
    {/if}
  {:catch error}
    <p class="problem">{messageOf(error)}</p>
  {/await}
</details>

<style>
  details {
    min-width: 0;
  }
  summary {
    width: fit-content;
    overflow-wrap: anywhere;
  }
  fieldset {
    margin-top: 0.35rem;
    padding: 0.75rem 0.9rem;
  }
  .columns {
    --column: 18rem;
    gap: 0.25rem 1rem;
    max-height: 14rem;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
</style>
