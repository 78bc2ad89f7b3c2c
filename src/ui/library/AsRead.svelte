<!-- A document as it was read, so that a person can spot a misreading: its blocks, or the passages made of them. -->
<script lang="ts">
  import type { Block } from '../../core/documents/blocks.ts';
  import { messageOf } from '../../core/errors.ts';
  import { collectionStore } from '../../platform/browser/collection-store.ts';
  import type { Listed } from '../../platform/browser/library-db.ts';
  import BlockView from './BlockView.svelte';

  interface Props {
    collection: string;
    listed: Listed;
    onclose: () => void;
  }
  let { collection, listed, onclose }: Props = $props();

  const AT_A_TIME = 150;
  const reading = $derived(collectionStore.asRead(collection, listed.name));
  let asPassages: boolean = $state(false);
  let filter: string = $state('');
  let shown: number = $state(AT_A_TIME);
  let dialog: HTMLDialogElement;

  function placeOf({ page, slide, sheet, scan }: Block): string {
    return [
      page && `Page ${page}`,
      slide && `Slide ${slide}`,
      sheet && `Sheet ${sheet}`,
      scan && 'recognised from a scan',
    ]
      .filter(Boolean)
      .join(', ');
  }

  function matching<Item>(items: Item[], words: (item: Item) => unknown): Item[] {
    const wanted = filter.trim().toLowerCase();
    return wanted
      ? items.filter((item) => String(words(item)).toLowerCase().includes(wanted))
      : items;
  }

  function wordsOf(block: Block): unknown {
    if (block.kind === 'table') return [block.caption, block.rows];
    return block.kind === 'list' ? block.items.map(({ text }) => text) : block.text;
  }
</script>

{#snippet more(total: number)}
  {#if total === 0}<p class="soft">Nothing in it matches.</p>{/if}
  {#if total > shown}<div>
      <button class="small" onclick={() => (shown += 4 * AT_A_TIME)}>Show more</button>
    </div>{/if}
{/snippet}

<dialog
  bind:this={dialog}
  aria-label="{listed.name}, as it was read"
  {onclose}
  {@attach (own) => own.showModal()}
>
  {#await reading}
    <p class="body soft working">Opening…</p>
  {:then { blocks, passages }}
    <div class="row small head">
      <h2 class="grow" dir="auto">{listed.name}</h2>
      <button onclick={() => dialog.close()}>Close</button>
      <div class="row spread full">
        {#if blocks}
          <div class="row tabs" role="group" aria-label="What to show">
            <button aria-pressed={!asPassages} onclick={() => (asPassages = false)}>
              As it was read
            </button>
            <button aria-pressed={asPassages} onclick={() => (asPassages = true)}>
              As the model gets it
            </button>
          </div>
        {/if}
        <input
          type="search"
          aria-label="Find in this document"
          placeholder="Find in this document"
          bind:value={filter}
        />
      </div>
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="stack body" tabindex="0" data-as-read>
      {#each listed.warnings as warning, i (i)}<p class="small caveat">{warning}</p>{/each}
      {#if blocks && !asPassages}
        {const found = $derived(matching(blocks, wordsOf))}
        {#each found.slice(0, shown) as block, i (block)}
          {#if placeOf(block) && (i === 0 || placeOf(block) !== placeOf(found[i - 1]!))}
            <p class="eyebrow place">{placeOf(block)}</p>
          {/if}
          <BlockView {block} />
        {/each}
        {@render more(found.length)}
      {:else}
        {const found = $derived(matching(passages, ({ title, text }) => [title, text]))}
        {#each found.slice(0, shown) as passage (passage)}
          <div class="place" dir="auto">
            <p class="small soft">{passage.title}{passage.page ? `, page ${passage.page}` : ''}</p>
            <p class="lines text">{passage.text}</p>
          </div>
        {/each}
        {@render more(found.length)}
      {/if}
    </div>
  {:catch error}
    <div class="stack body">
      <p class="problem">{messageOf(error)}</p>
      <div><button onclick={() => dialog.close()}>Close</button></div>
    </div>
  {/await}
</dialog>

<style>
  dialog[open] {
    display: flex;
    flex-direction: column;
    width: 56rem;
    height: 90dvh;
    padding: 0;
    border-radius: 0.75rem;
  }
  .head {
    padding: 0.75rem 1.25rem;
    border-bottom: 1px solid var(--line);
  }
  h2 {
    overflow-wrap: anywhere;
  }
  .body {
    grid-auto-rows: max-content;
    align-content: start;
    gap: 0.75rem;
    padding: 1.25rem;
    overflow-y: auto;
  }
  .place:not(:first-child) {
    padding-top: 0.75rem;
    border-top: 1px solid var(--line);
  }
  .text {
    font-family: var(--serif);
  }
</style>
