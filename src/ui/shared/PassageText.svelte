<!-- A passage's text or table, with the evidence marked. A long one scrolls to its first mark. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Passage } from '../../core/ports.ts';
  import type { Evidence } from '../../core/verify/evidence.ts';
  import { highlight } from './highlight.ts';

  interface Props {
    passage: Passage;
    spans: Evidence[];
    /** Shows its text in another way. */
    words?: Snippet;
  }
  let { passage, spans, words }: Props = $props();

  const LONG_CHARACTERS = 2000;
  const { text, table } = $derived(passage);
  const long = $derived(text.length > LONG_CHARACTERS);

  function showFirstMark(box: HTMLElement): void {
    const mark = long && box.querySelector('mark');
    if (mark) box.scrollTop = mark.offsetTop - box.clientHeight / 4;
  }
</script>

{#snippet asText()}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long passage scrolls) -->
  <p class={['text', { long }]} dir="auto" tabindex={long ? 0 : undefined} {@attach showFirstMark}>
    {#if words}
      {@render words()}
    {:else}
      {#each highlight(text, spans) as run, part (part)}
        {#if run.mark}<mark>{run.text}</mark>{:else}{run.text}{/if}
      {/each}
    {/if}
  </p>
{/snippet}

{#if table?.rows.some(({ cells }) => cells.length > 1) && !words}
  {#await import('./CitedTable.svelte')}
    {@render asText()}
  {:then { default: CitedTable }}
    <CitedTable {text} {table} evidence={spans} />
  {:catch}
    {@render asText()}
  {/await}
{:else}
  {@render asText()}
{/if}

<style>
  .text {
    padding-inline: 0.9rem;
    font: 0.975rem / 1.6 var(--serif);
    white-space: pre-line;
  }
  .long {
    position: relative;
    max-height: 24rem;
    overflow-y: auto;
  }
  mark {
    color: inherit;
    background: var(--marker);
    border-radius: 0.15em;
  }
</style>
