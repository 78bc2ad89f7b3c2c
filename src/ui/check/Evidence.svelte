<!-- The passages that a verdict rests on, each with its source, and its page of a PDF on request. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import type { Passage } from '../../core/ports.ts';
  import { describeOrigin } from '../../core/report/describe.ts';
  import type { Judged, Report } from '../../core/report/model.ts';
  import { useState } from '../session/session.ts';
  import { printedQuotes } from '../shared/highlight.ts';
  import PassageText from '../shared/PassageText.svelte';
  import { Checking } from './checking.svelte.ts';

  let { sentence, report }: { sentence: Judged; report: Report } = $props();

  const checking = useState(Checking);
  const passages = $derived(report.passages);
  /** The numbers of those whose page is on show. */
  const opened = new SvelteSet<number>();

  async function bytesOf({ source }: Passage): Promise<Uint8Array | undefined> {
    const { collection } = checking.saved!.inputs;
    if (!collection) return checking.original(source!);
    const { collectionStore } = await import('../../platform/browser/collection-store.ts');
    return collectionStore.original(collection.id, source!);
  }
</script>

{#each sentence.citations as number (number)}
  {const passage = $derived(passages[number - 1]!)}
  {const spans = $derived(sentence.evidence.filter((span) => span.passage === number))}
  {const origin = $derived(describeOrigin(passage, report))}
  <figure class="stack tight" data-passage={passage.id}>
    <figcaption dir="auto">
      {origin}
      {#if !origin.includes(passage.title)}<span class="soft">{passage.title}</span>{/if}
    </figcaption>
    <PassageText {passage} {spans} />
    {#if passage.page}
      <div class="stack page-of-file">
        <div>
          <button class="quiet slim" onclick={() => opened.delete(number) || opened.add(number)}>
            {opened.has(number) ? 'Hide' : 'Show'} the page
          </button>
        </div>
        {#if opened.has(number)}
          {#await import('../shared/PdfPage.svelte') then { default: PdfPage }}
            <PdfPage
              name={passage.source!}
              load={() => bytesOf(passage)}
              first={passage.page}
              quotes={printedQuotes(passage, spans)}
              boxes={passage.recognised?.boxes}
            />
          {:catch}
            <p class="soft">The page could not be shown. Reload, and try again.</p>
          {/await}
        {/if}
      </div>
    {/if}
  </figure>
{/each}

<style>
  figure {
    padding-block: 0.7rem;
    background: var(--paper);
    border: 1px solid var(--line);
    border-radius: 0.6rem;
  }
  figcaption,
  .page-of-file {
    padding-inline: 0.9rem;
  }
  figcaption span {
    display: block;
    font-size: 0.8rem;
    font-weight: 400;
  }
</style>
