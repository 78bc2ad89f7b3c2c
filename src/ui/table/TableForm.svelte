<!-- The questions and the files of a table of answers. -->
<script lang="ts">
  import { MAX_QUESTIONS } from '../../answer/table/table.ts';
  import type { WholeTable } from '../../library/tables.ts';
  import { useSession, useState } from '../session/session.ts';
  import CollectionChoice from '../shared/CollectionChoice.svelte';
  import FileChoice from '../shared/FileChoice.svelte';
  import { Tabling } from './tabling.svelte.ts';

  let { over, onbegun }: { over?: WholeTable; onbegun?: () => void } = $props();

  const { library, loaded } = useSession();
  const tabling = useState(Tabling);
  const collection = $derived(over ? library.find(over.collection.id) : library.chosen);
  const collectionId = $derived(collection?.id);

  // Files that were ticked belong to one collection.
  $effect.pre(() => void (collectionId && (tabling.files = over?.documents ?? [])));

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await tabling.begin(over)) onbegun?.();
  }
</script>

<form class="card stack" onsubmit={submit}>
  <div class="row scope">
    {#if !over}<CollectionChoice label="Documents from" />{/if}
    {#if collection}<FileChoice {collection} bind:chosen={tabling.files} />{/if}
  </div>
  {#if !collection}
    <p class="small caveat">
      A table compares your own documents. {library.collections.length > 0
        ? 'Choose a collection, or add one'
        : 'Add some'}
      in the <a href="#/library">Library</a>.
    </p>
  {/if}
  <label class="field">
    <span>Questions <span class="small soft">one on each line, up to {MAX_QUESTIONS}</span></span>
    <textarea
      rows="5"
      dir="auto"
      placeholder="What is the notice period?&#10;Which law governs it?"
      bind:value={tabling.typed}></textarea>
  </label>
  {#if tabling.problem}<p class="small problem" role="alert">{tabling.problem}</p>{/if}
  <div><button class="primary" disabled={!collection || loaded.busy}>Fill the table</button></div>
</form>

<style>
  form {
    max-width: 46rem;
  }
  .scope {
    gap: 0.25rem 1.5rem;
  }
</style>
