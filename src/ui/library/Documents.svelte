<!-- The files of a collection. Each opens as it was read. -->
<script lang="ts">
  import { isText, typeOf } from '../../core/documents/types.ts';
  import { count, formatBytes } from '../../core/text/units.ts';
  import { READER, type Collection } from '../../library/collection.ts';
  import { collectionStore } from '../../platform/browser/collection-store.ts';
  import type { Listed } from '../../platform/browser/library-db.ts';
  import { useSession, useState } from '../session/session.ts';
  import AsRead from './AsRead.svelte';
  import Encoding from './Encoding.svelte';
  import { Importing } from './importing.svelte.ts';
  import { Removals } from './removals.svelte.ts';
  import Rows from './Rows.svelte';

  let { collection }: { collection: Collection } = $props();

  const { library, loaded } = useSession();
  const importing = useState(Importing);
  const removals = useState(Removals);
  const { id, revision } = $derived(collection);
  let documents: Listed[] = $state.raw([]);
  /** The names of those whose files are kept. */
  let kept: string[] = $state.raw([]);
  let opened: Listed | undefined = $state.raw();

  // The Library's own banner reports a database that cannot be read.
  $effect(() => {
    if (!revision) return;
    Promise.all([collectionStore.documents(id), collectionStore.kept(id)]).then(
      (found) => ([documents, kept] = found),
      () => undefined,
    );
  });

  const outdated = $derived(documents.filter(({ reader = 1 }) => reader < READER));
  const atHand = $derived(outdated.filter(({ name }) => kept.includes(name)));
  const busy = $derived(importing.entries.some(({ open }) => open));

  function remove({ name }: Listed): void {
    const from = id;
    void removals.attempt(async () => {
      const removed = await collectionStore.removeDocument(from, name);
      return (
        removed && {
          message: `${name} was removed.`,
          undo: () => collectionStore.putDocumentBack(from, removed),
        }
      );
    });
  }

  /** Such questions read the whole file. One that is not whole yet is left in the box. */
  function ask({ name }: Listed, question: string, now: boolean): void {
    library.choose(id);
    library.onAsk?.(question, [name], now);
    location.hash = '#/ask';
  }

  /** In the list, a warning need not name its file again. */
  function shortened(warning: string, name: string): string {
    return warning.replace(`${name}: `, '').replace(/^./, (first) => first.toUpperCase());
  }
</script>

{#if outdated.length > 0}
  <div class="row small caveat">
    <p class="grow">
      An earlier Citeloop read {count(outdated.length, 'file')} here, and may have misread tables, scans
      and struck-out text.
      {#if atHand.length < outdated.length}
        Only PDFs were kept, so add {atHand.length > 0 ? 'the other' : 'the'}
        {outdated.length - atHand.length > 1 ? 'files' : 'file'} again.
      {/if}
    </p>
    {#if atHand.length > 0}
      <button
        class="slim"
        disabled={busy}
        onclick={() =>
          importing.add(
            id,
            atHand.map(({ name }) => ({ name })),
          )}
      >
        Read {count(atHand.length, 'file')} again
      </button>
    {/if}
  </div>
{/if}
{#if documents.length > 0}
  <Rows
    items={documents}
    noun="files"
    nameOf={({ name }) => name}
    keyOf={({ name }) => name}
    onremove={remove}
  >
    {#snippet row(listed)}
      {const { name, passages, bytes, warnings, encoding } = $derived(listed)}
      <button
        class="name"
        title="See it as it was read"
        aria-label="See {name} as it was read"
        onclick={() => (opened = listed)}
      >
        <span dir="auto" data-document>{name}</span>
      </button>
      <span class="soft size">
        {count(passages, 'passage')}, {formatBytes(bytes)}{outdated.includes(listed)
          ? ', read earlier'
          : ''}
      </span>
      {#if passages > 0}
        <span class="row">
          <button
            class="quiet slim"
            aria-label="Summarise {name}"
            disabled={loaded.busy}
            onclick={() => ask(listed, 'Summarise this document', true)}
          >
            Summarise
          </button>
          <button
            class="quiet slim"
            aria-label="List every… in {name}"
            disabled={loaded.busy}
            onclick={() => ask(listed, 'List every ', false)}
          >
            List every…
          </button>
        </span>
      {/if}
      {#if isText(typeOf(name)) && kept.includes(name)}
        <div class="full">
          <Encoding
            {name}
            current={encoding ?? 'utf-8'}
            onchoose={(chosen) => importing.add(id, [{ name, encoding: chosen }])}
          />
        </div>
      {/if}
      {#each warnings as warning, i (i)}<p class="caveat soft full">
          {shortened(warning, name)}
        </p>{/each}
    {/snippet}
  </Rows>
{/if}
{#if opened}<AsRead collection={id} listed={opened} onclose={() => (opened = undefined)} />{/if}

<style>
  .size {
    margin-inline-start: auto;
  }
  .name {
    padding: 0;
    border: 0;
    color: var(--accent);
    background: none;
    text-align: start;
    text-decoration: underline;
    text-underline-offset: 0.2em;
    overflow-wrap: anywhere;
  }
</style>
