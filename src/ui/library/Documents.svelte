<!-- The files of a collection. -->
<script lang="ts">
  import { count, formatBytes } from '../../core/text/units.ts';
  import type { Collection } from '../../library/collection.ts';
  import { collectionStore } from '../../platform/browser/collection-store.ts';
  import type { Listed } from '../../platform/browser/library-db.ts';
  import Rows from './Rows.svelte';

  let { collection, onremove }: { collection: Collection; onremove: (name: string) => void } =
    $props();

  const version = $derived(`${collection.revision} ${collection.id}`);
  let documents: Listed[] = $state.raw([]);

  // The Library's own banner reports a database that cannot be read.
  $effect(() => {
    collectionStore.documents(version.slice(version.indexOf(' ') + 1)).then(
      (found) => (documents = found),
      () => undefined,
    );
  });
</script>

{#if documents.length > 0}
  <Rows
    items={documents}
    noun="files"
    nameOf={({ name }) => name}
    onremove={({ name }) => confirm(`Remove ${name} from this collection?`) && onremove(name)}
  >
    {#snippet row({ name, passages, bytes, warnings })}
      <span dir="auto" data-document>{name}</span>
      <span class="soft">{count(passages, 'passage')}, {formatBytes(bytes)}</span>
      {#each warnings as warning, i (i)}<p class="caveat soft full">
          {warning.replace(`${name}: p`, 'P')}
        </p>{/each}
    {/snippet}
  </Rows>
{/if}
