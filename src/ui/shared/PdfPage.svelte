<!-- A page of a PDF or a scan as it looks, with the evidence marked on it. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { explained, messageOf } from '../../core/errors.ts';
  import type { Box } from '../../core/passage.ts';
  import { openStored, type Drawn } from './pdf-render.ts';

  interface Props {
    name: string;
    /** Gives the file, if it is still kept. */
    load: () => Promise<Uint8Array | undefined>;
    first: number;
    quotes: string[];
    /** Where the passage stands on its first page, if the page has no text in which to find it. */
    boxes?: Box[];
  }
  let { name, load, first, quotes, boxes }: Props = $props();

  const opening = untrack(() => load().then((bytes) => openStored(bytes, name)));
  let number: number = $derived(first);
  let pages: number = $state(0);
  let drawn: (Drawn & { number: number }) | null = $state.raw(null);
  let problem: string = $state('');
  let enlarged: boolean = $state(false);

  async function draw(wanted: number): Promise<void> {
    const file = await opening;
    pages = file.pages;
    const next = { ...(await file.draw(wanted)), number: wanted };
    const old = wanted === number ? drawn : next;
    if (wanted === number) [drawn, problem] = [next, ''];
    if (old) URL.revokeObjectURL(old.image);
  }

  $effect(
    () =>
      void draw(number).catch(
        (error: unknown) =>
          (problem = `The page could not be shown. ${messageOf(explained(error))}`),
      ),
  );
  onDestroy(() => {
    if (drawn) URL.revokeObjectURL(drawn.image);
    opening.then((file) => file.close()).catch(() => undefined);
  });

  const marks = $derived.by(() => {
    if (!drawn || ![0, 1].includes(drawn.number - first)) return [];
    const found = drawn.find(quotes);
    return found.length === 0 && drawn.number === first ? drawn.place(boxes ?? []) : found;
  });
</script>

{#snippet sheet({ image, width, height, number: shown }: NonNullable<typeof drawn>)}
  <div class="row controls">
    <button aria-label="Previous page" disabled={number <= 1} onclick={() => number--}>‹</button>
    <span aria-live="polite">Page {shown} of {pages}</span>
    <button aria-label="Next page" disabled={number >= pages} onclick={() => number++}>›</button>
    <button class="last" onclick={() => (enlarged = !enlarged)}>
      {enlarged ? 'Close' : 'Enlarge'}
    </button>
  </div>
  <div class="sheet" data-page={shown} style:aspect-ratio="{width} / {height}">
    <img src={image} alt="Page {shown} of {name}" />
    {#each marks as box, i (i)}
      <span
        data-mark
        style:left="{100 * box.x}%"
        style:top="{100 * box.y}%"
        style:width="{100 * box.width}%"
        style:height="{100 * box.height}%"
        {@attach (mark) =>
          void (
            i === 0 &&
            mark.scrollIntoView({ block: enlarged ? 'center' : 'nearest', inline: 'center' })
          )}
      ></span>
    {/each}
  </div>
{/snippet}

{#if problem}
  <p class="soft">{problem}</p>
{:else if !drawn}
  <p class="soft working">Opening page {number}…</p>
{:else}
  {@render sheet(drawn)}
  {#if enlarged}
    <dialog
      aria-label={name}
      onclose={() => (enlarged = false)}
      {@attach (dialog) => dialog.showModal()}
    >
      {@render sheet(drawn)}
    </dialog>
  {/if}
{/if}

<style>
  .controls button {
    min-width: max(1.75rem, var(--target));
    padding: 0.1rem 0.5rem;
    border-color: var(--line);
  }
  .last {
    margin-inline-start: auto;
  }
  .sheet {
    position: relative;
    overflow: hidden;
    border: 1px solid var(--line);
    background: white;
  }
  img {
    display: block;
    width: 100%;
  }
  [data-mark] {
    position: absolute;
    background: #ffe45c;
    mix-blend-mode: multiply;
    scroll-margin: 4rem;
  }
  dialog {
    width: 60rem;
    padding: 0;
    border-radius: 0.75rem;
  }
  dialog .controls {
    position: sticky;
    z-index: 1;
    inset: 0 auto auto 0;
    padding: 0.6rem 0.9rem;
    background: var(--paper);
  }
  dialog .sheet {
    min-width: 44rem;
  }
</style>
