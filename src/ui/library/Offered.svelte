<!-- The collections that this site's host offers, as a kit does. -->
<script lang="ts">
  import { messageOf } from '../../core/errors.ts';
  import { fetchSiteFile } from '../../platform/browser/site-file.ts';
  import { asking } from '../state/asking.svelte.ts';
  import { library } from '../state/library.svelte.ts';
  import { supply } from '../state/supply.svelte.ts';
  import { transfer } from '../state/transfer.svelte.ts';

  let problem: string = $state('');
  const offered = $derived(
    (supply.listing.collections ?? []).filter(
      ({ name }) => !library.collections.some((own) => own.name === name),
    ),
  );

  async function add({ name, file }: { name: string; file: string }): Promise<void> {
    try {
      const blob = await fetchSiteFile(new URL(file, document.baseURI).href, name);
      const id = await transfer.import([new File([blob], name)]);
      problem = transfer.state === 'failed' ? transfer.message : '';
      if (id) asking.turnTo(id);
    } catch (error) {
      problem = messageOf(error);
    }
  }
</script>

{#if offered.length > 0}
  <div class="row small">
    <span class="soft">This kit also has:</span>
    {#each offered as one (one.file)}
      <button dir="auto" disabled={transfer.state === 'working'} onclick={() => add(one)}>
        Add {one.name}
      </button>
    {/each}
  </div>
{/if}
{#if problem}<p class="small problem" role="alert">{problem}</p>{/if}
