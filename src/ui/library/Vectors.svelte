<!-- Whether a collection is searched by meaning yet, and the way to get there. -->
<script lang="ts">
  import { count, formatBytes } from '../../core/text/units.ts';
  import type { Collection } from '../../library/collection.ts';
  import { EMBEDDER } from '../../models/catalogue.ts';
  import { useSession, useState } from '../session/session.ts';
  import { Embedding } from './embedding.svelte.ts';

  let { collection }: { collection: Collection } = $props();

  const { inventory } = useSession();
  const embedding = useState(Embedding);
  const { embedded, passages } = $derived(collection);
  const stored = $derived(inventory.stored[EMBEDDER.id] === 'whole');
</script>

<div class="row small">
  {#if embedded === passages}
    <p class="soft grow">Questions search it by keyword and meaning.</p>
  {:else if embedding.running}
    <p class="soft grow">
      Keyword search works now. Adding search by meaning: {embedded.toLocaleString('en')} of {count(
        passages,
        'passage',
      )}.
    </p>
    <progress aria-label="Adding search by meaning" max={passages} value={embedded}></progress>
    <button onclick={() => embedding.pause()}>Pause</button>
  {:else}
    <p class="soft grow">
      Keyword search works now. Search by meaning also finds passages that use other words.
    </p>
    <button onclick={() => embedding.start()}>
      {#if stored}Resume{:else}Add it: a {formatBytes(inventory.downloadBytes(EMBEDDER))} download{/if}
    </button>
    {#if embedding.problem}<p class="problem full" role="alert">{embedding.problem}</p>{/if}
  {/if}
</div>

<style>
  progress {
    width: 8rem;
  }
</style>
