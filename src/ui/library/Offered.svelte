<!-- The collections that this site's host offers, as a kit does. -->
<script lang="ts">
  import { messageOf } from '../../core/errors.ts';
  import { fetchSiteFile } from '../../platform/browser/site-file.ts';
  import { useSession, useState } from '../session/session.ts';
  import { Transfer } from './transfer.svelte.ts';
  import { Viewing } from './viewing.svelte.ts';

  const { inventory, library } = useSession();
  const transfer = useState(Transfer);
  const viewing = useState(Viewing);

  let problem: string = $state('');
  const offered = $derived(
    (inventory.supply.listing.collections ?? []).filter(
      ({ name }) => !library.collections.some((own) => own.name === name),
    ),
  );

  async function add({ name, file }: { name: string; file: string }): Promise<void> {
    try {
      const blob = await fetchSiteFile(new URL(file, document.baseURI).href, name);
      const id = await transfer.import([new File([blob], name)]);
      problem = transfer.state === 'failed' ? transfer.message : '';
      if (!id) return;
      library.choose(id);
      viewing.show(id);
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
