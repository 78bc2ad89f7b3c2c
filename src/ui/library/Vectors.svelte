<!-- Whether a collection is searched by meaning yet, the way to get there, and in which languages. -->
<script lang="ts">
  import { count, formatBytes } from '../../core/text/units.ts';
  import type { Collection } from '../../library/collection.ts';
  import { EMBEDDER, embedderOf, MULTILINGUAL_EMBEDDER } from '../../models/catalogue.ts';
  import { useSession, useState } from '../session/session.ts';
  import Downloads from '../shared/Downloads.svelte';
  import { Embedding } from './embedding.svelte.ts';

  let { collection }: { collection: Collection } = $props();

  const { inventory, loaded } = useSession();
  const embedding = useState(Embedding);
  const { embedded, passages } = $derived(collection);
  const model = $derived(embedderOf(collection.embedder));
  const stored = $derived(inventory.stored[model.id] === 'whole');
</script>

<div class="row small">
  {#if embedded === passages}
    <p class="soft grow">Questions search it by keyword and meaning.</p>
  {:else if embedding.running}
    <p class="soft grow">
      You can ask now. Adding search by meaning: {embedded.toLocaleString('en')} of {count(
        passages,
        'passage',
      )}.
    </p>
    <progress aria-label="Adding search by meaning" max={passages} value={embedded}></progress>
    <button onclick={() => embedding.pause()}>Pause</button>
    {#if !stored && model !== EMBEDDER && inventory.loading.progress[model.id]}
      <div class="full"><Downloads models={[model]} loading /></div>
    {/if}
  {:else}
    <p class="soft grow">
      Keyword search works now. Search by meaning also finds passages that use other words.
    </p>
    <button onclick={() => embedding.start(model)}>
      {#if stored}Resume{:else}Add it: a {formatBytes(inventory.downloadBytes(model))} download{/if}
    </button>
    {#if embedding.problem}<p class="problem full" role="alert">{embedding.problem}</p>{/if}
  {/if}
  {#if inventory.offers(MULTILINGUAL_EMBEDDER) || model !== EMBEDDER}
    <label class="soft full">
      <input
        type="checkbox"
        disabled={loaded.busy}
        bind:checked={
          () => model !== EMBEDDER,
          (across) => embedding.choose(collection, across ? MULTILINGUAL_EMBEDDER : EMBEDDER)
        }
      />
      Multilingual: a question in one language finds passages in another
    </label>
  {/if}
</div>

<style>
  progress {
    width: 8rem;
  }
</style>
