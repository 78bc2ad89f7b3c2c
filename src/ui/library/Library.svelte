<!-- The Library place: collections of one's own documents, past answers and checks, and a file of it all. -->
<script lang="ts">
  import { messageOf } from '../../core/errors.ts';
  import { collectionStore } from '../../platform/browser/collection-store.ts';
  import { useSession, useState } from '../session/session.ts';
  import { dropped } from '../shared/dropped.ts';
  import FileButton from '../shared/FileButton.svelte';
  import AddFiles from './AddFiles.svelte';
  import CollectionView from './CollectionView.svelte';
  import { Importing, type Picked } from './importing.svelte.ts';
  import Messages from './Messages.svelte';
  import Offered from './Offered.svelte';
  import PastWork from './PastWork.svelte';
  import { Transfer } from './transfer.svelte.ts';
  import Unfinished from './Unfinished.svelte';
  import { Viewing } from './viewing.svelte.ts';

  const { preferences, library } = useSession();
  const importing = useState(Importing);
  const transfer = useState(Transfer);
  const viewing = useState(Viewing);

  let dragging: boolean = $state(false);
  let problem: string = $state('');

  const { shown } = $derived(viewing);
  // Once a collection is on show, only the visitor changes which.
  $effect(() => void (shown && viewing.show(shown.id)));

  /** After the folder, if that is what was added. */
  function nameFor(files: Picked[]): string {
    const folder = /^[^/]+(?=\/)/.exec(files[0]!.name)?.[0];
    const stem =
      folder && files.every(({ name }) => name.startsWith(`${folder}/`)) ? folder : 'My documents';
    let name = stem;
    for (let n = 2; library.collections.some((other) => other.name === name); n++)
      name = `${stem} ${n}`;
    return name;
  }

  async function restore(files: File[]): Promise<void> {
    const id = await transfer.import(files);
    if (id) viewing.show(id);
  }

  async function add(picking: Picked[] | Promise<Picked[]>): Promise<void> {
    problem = '';
    try {
      const all = await picking;
      const archives = all.filter(({ name }) => /^[^/]*\.citeloop$/i.test(name));
      const files = all.filter((one) => !archives.includes(one));
      if (all.length === 0)
        problem = 'There were no files in that. Add another folder, or some files.';
      if (files.length > 0) {
        const { id } = shown ?? (await collectionStore.create(nameFor(files)));
        if (!shown) preferences.change({ collection: id });
        await library.refresh();
        viewing.show(id);
        importing.add(id, files);
      }
      if (archives.length > 0) await restore(archives.map(({ file }) => file as File));
    } catch (error) {
      problem = messageOf(error);
    }
  }

  function hover(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    dragging = true;
  }

  function drop(event: DragEvent): void {
    hover(event);
    if (dragging) void add(dropped(event.dataTransfer!));
    dragging = false;
  }
</script>

<svelte:window
  ondragover={hover}
  ondrop={drop}
  ondragleave={({ relatedTarget }) => (dragging &&= relatedTarget !== null)}
/>

<div class="stack page">
  <div class="stack">
    <h1>Library</h1>
    <p class="soft">
      Ask your own documents. They are read and kept in this browser, and never uploaded.
    </p>
    {#if library.problem}<p class="problem" role="alert">{library.problem}</p>{/if}
  </div>

  {#if library.loaded}
    <section class="stack" aria-label="Collections">
      <Unfinished />
      {#if library.collections.length > 0}
        <div class="row small tabs" role="group" aria-label="Collection to show">
          {#each library.collections as { id, name } (id)}
            <button aria-pressed={id === shown?.id} dir="auto" onclick={() => viewing.show(id)}>
              {name}
            </button>
          {/each}
          <button aria-pressed={!shown} onclick={() => viewing.show(null)}>+ New collection</button>
        </div>
      {/if}
      {#if viewing.isGone}
        <p class="small caveat" role="status">
          {viewing.name ? `“${viewing.name}”` : 'The collection that was open'} has been deleted, in another
          tab or by the browser.
        </p>
      {/if}
      {#key shown?.id}
        {#if shown}
          <CollectionView collection={shown}>
            <AddFiles {dragging} {add} compact={shown.documents > 0} />
          </CollectionView>
        {:else}
          <AddFiles {dragging} {add} compact={false} />
        {/if}
      {/key}
      <Offered />
      {#if problem}<p class="small problem" role="alert">{problem}</p>{/if}
    </section>

    <PastWork />

    <section class="stack" aria-labelledby="backup">
      <h2 id="backup">Keep it safe</h2>
      <p class="small soft">
        A browser may clear its storage. One file holds your collections, answers, tables, checked
        reports, experiments and settings, but never an endpoint’s key. The command line reads it
        too.
      </p>
      <div class="row small">
        <button disabled={transfer.state === 'working'} onclick={() => transfer.export()}>
          Export everything
        </button>
        <FileButton label="Import a file" multiple onpick={restore} />
      </div>
    </section>
  {/if}

  <Messages />
</div>

<style>
  .page {
    max-width: 52rem;
  }
  .tabs button {
    overflow: hidden;
    max-width: min(100%, 18rem);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
