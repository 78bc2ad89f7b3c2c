<!-- A passage where it stands in its file: between its neighbours, or above its page of a PDF. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../core/errors.ts';
  import type { Passage } from '../../core/ports.ts';
  import type { Span } from '../../core/text/sentences.ts';
  import { collectionStore } from '../../platform/browser/collection-store.ts';
  import { printedQuotes } from './highlight.ts';
  import PdfPage from './PdfPage.svelte';

  interface Props {
    collection: string;
    passage: Passage;
    /** What to mark on a page. With none, the whole passage is. */
    spans: Span[];
    /** The passage itself. */
    children: Snippet;
  }
  let { collection, passage, spans, children }: Props = $props();

  let reach: number = $state(1);
  let found: Awaited<ReturnType<typeof collectionStore.around>> | undefined = $state.raw();
  let problem: string = $state('');
  // As text, since each snapshot of a Run brings new objects.
  const key = $derived(JSON.stringify([collection, passage]));

  $effect(() => {
    collectionStore.around(...(JSON.parse(key) as [string, Passage]), reach).then(
      (around) => (found = around),
      (error: unknown) => (problem = messageOf(error)),
    );
  });

  const quotes = $derived(printedQuotes(passage, spans));
  const page = $derived(found?.passages[found.at]?.page);
</script>

{#snippet neighbours(from: number, to?: number)}
  {#if found && !page}
    {#each found.passages.slice(from, to) as { title, text }, i (i)}
      <p class="near soft lines" dir="auto">
        {#if title && title !== passage.title}<strong>{title}.</strong>{/if}
        {text}
      </p>
    {/each}
  {/if}
{/snippet}

<div class="stack tight" data-context>
  {@render neighbours(0, found?.at)}
  {@render children()}
  {@render neighbours((found?.at ?? 0) + 1)}
  <div class="stack small more">
    {#if problem || found === null}
      <p class="soft">
        {problem || 'Its file has changed or been removed since. This is the passage as it was.'}
      </p>
    {:else if page}
      <PdfPage
        name={passage.source!}
        load={() => collectionStore.original(collection, passage.source!)}
        first={page}
        {quotes}
        boxes={passage.recognised?.boxes}
      />
    {:else if found && (found.at === reach || found.passages.length - found.at > reach)}
      <div>
        <button class="quiet slim" onclick={() => (reach += 3)}>Show more around it</button>
      </div>
    {/if}
  </div>
</div>

<style>
  .near,
  .more {
    padding-inline: 0.9rem;
  }
  .near {
    font: 0.9rem / 1.55 var(--serif);
  }
  button {
    font-size: 0.78rem;
  }
</style>
