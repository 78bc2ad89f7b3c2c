<!-- One collection: its name and size, what is being added, its files, and a search of it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../core/errors.ts';
  import { count } from '../../core/text/units.ts';
  import { MAX_NAME, type Collection } from '../../library/collection.ts';
  import { collectionStore } from '../../platform/browser/collection-store.ts';
  import { useSession, useState } from '../session/session.ts';
  import { TABLE_ADDRESS } from '../shared/words.ts';
  import Documents from './Documents.svelte';
  import Find from './Find.svelte';
  import { Importing } from './importing.svelte.ts';
  import Imports from './Imports.svelte';
  import { Removals } from './removals.svelte.ts';
  import { Transfer } from './transfer.svelte.ts';
  import Vectors from './Vectors.svelte';
  import { Viewing } from './viewing.svelte.ts';

  let { collection, children }: { collection: Collection; children: Snippet } = $props();

  const { library, preferences } = useSession();
  const removals = useState(Removals);
  const viewing = useState(Viewing);
  const importing = useState(Importing);
  const transfer = useState(Transfer);
  const { id, name, documents, passages } = $derived(collection);
  let problem: string = $state('');

  async function rename({
    currentTarget: input,
  }: {
    currentTarget: HTMLInputElement;
  }): Promise<void> {
    const wanted = (input.value = input.value.trim() || name);
    problem = await collectionStore.rename(id, wanted).then(() => '', messageOf);
    await library.refresh();
  }

  function remove(): void {
    if (
      !confirm(
        `Delete “${name}” and its ${count(documents, 'file')} from this browser? Past answers keep their passages.`,
      )
    )
      return;
    importing.cancel(importing.entries.filter((entry) => entry.collection === id));
    const [own, wasChosen] = [id, preferences.saved.collection === id];
    void removals.attempt(async () => {
      const whole = await collectionStore.remove(own);
      viewing.show(null);
      if (wasChosen) library.choose(null);
      const undo = async (): Promise<void> => {
        await collectionStore.putBack(whole);
        await library.refresh();
        viewing.show(own);
        if (wasChosen) library.choose(own);
      };
      return { message: `“${whole.name}” was deleted.`, undo };
    });
  }

  function go(address: string): void {
    library.choose(id);
    location.hash = address;
  }
</script>

<div class="card stack">
  <div class="row spread">
    <div class="grow">
      <input
        class="serif"
        aria-label="Name of the collection"
        title="Rename"
        dir="auto"
        maxlength={MAX_NAME}
        value={name}
        onchange={rename}
      />
      <p class="small soft">{count(documents, 'file')}, {count(passages, 'passage')}</p>
    </div>
    <div class="row small">
      <button class="primary" disabled={passages === 0} onclick={() => go('#/ask')}>Ask it</button>
      {#if documents > 1}<button onclick={() => go(TABLE_ADDRESS)}>Make a table</button>{/if}
      <button disabled={transfer.state === 'working'} onclick={() => transfer.export(collection)}>
        Export
      </button>
      <button onclick={remove}>Delete</button>
    </div>
  </div>
  {#if problem}<p class="small problem" role="alert">{problem}</p>{/if}
  {@render children()}
  <Imports collection={id} />
  {#if passages > 0}
    <Vectors {collection} />
    <Find {collection} />
  {/if}
  <Documents {collection} />
</div>

<style>
  input {
    width: 100%;
    margin-inline-start: -0.4rem;
    padding: 0.1rem 0.35rem;
    border-color: transparent;
    text-overflow: ellipsis;
  }
  input:hover {
    border-color: var(--line);
  }
</style>
