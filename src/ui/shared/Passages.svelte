<!-- Numbered passages. Cited ones stand open with their evidence marked; the rest are folded. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { describeSource } from '../../answer/describe.ts';
  import type { Passage } from '../../core/ports.ts';
  import type { Evidence } from '../../core/verify/evidence.ts';
  import PassageText from './PassageText.svelte';

  interface Props {
    passages: Passage[];
    heading?: string;
    /** The Library's collection that they came from, in which they can be opened. */
    collection?: string;
    cited?: number[];
    evidence?: Evidence[];
    /** The citation that was clicked last. */
    opened?: { passage: number } | null;
    /** Those that stand open, if not the cited ones. */
    unfolded?: number[];
    /** Shows a passage's title or text in another way. */
    words?: Snippet<[passage: number, part: 'title' | 'text']>;
    /** Follows a passage's title. */
    beside?: Snippet<[passage: number]>;
  }
  let {
    passages,
    heading,
    collection,
    cited = [],
    evidence = [],
    opened = null,
    unfolded,
    words,
    beside,
  }: Props = $props();

  const cards: HTMLDetailsElement[] = $state([]);
  /** Those that are shown in their context. */
  const widened = new SvelteSet<Passage>();
  // As text, so that the list does not fold itself again each time the answer grows by a word.
  const standing = $derived(` ${(unfolded ?? cited).join(' ') || 1} `);

  $effect(() => {
    const card = opened && cards[opened.passage - 1];
    if (!card) return;
    card.open = true;
    untrack(() => widened.add(passages[opened!.passage - 1]!));
    card.querySelector('summary')?.focus({ preventScroll: true });
    const calm = matchMedia('(prefers-reduced-motion: reduce)').matches;
    const [box, mark] = [card.querySelector('.text'), card.querySelector('mark')];
    if (box && mark) box.scrollTop = mark.offsetTop - box.clientHeight / 4;
    card.scrollIntoView({ block: 'nearest', behavior: calm ? 'auto' : 'smooth' });
  });
</script>

{#if passages.length > 0}
  <section class="stack">
    {#if heading}<h2 class="eyebrow">{heading}</h2>{/if}
    <ol class="plain stack tight">
      {#each passages as passage, i (`${i} ${passage.id}`)}
        {const { id, title, text, source } = $derived(passage)}
        {const number = $derived(i + 1)}
        {const spans = $derived(evidence.filter((span) => span.passage === number))}
        <li hidden={!title && !text}>
          <details
            bind:this={cards[i]}
            data-passage={id}
            open={standing.includes(` ${number} `)}
            class={{ chosen: opened?.passage === number }}
          >
            <summary>
              <span class={['number', { cited: cited.includes(number) }]}>{number}</span>
              <span class="title">
                {#if words && title}{@render words(number, 'title')}{:else}{title || id}{/if}
              </span>
              {@render beside?.(number)}
            </summary>
            {#snippet ownWords()}{@render words!(number, 'text')}{/snippet}
            {#snippet body()}<PassageText {passage} {spans} words={words && ownWords} />{/snippet}
            {#if collection && widened.has(passage)}
              {#await import('./Context.svelte')}
                {@render body()}
              {:then { default: Context }}
                <Context {collection} {passage} {spans}>{@render body()}</Context>
              {:catch}
                {@render body()}
              {/await}
            {:else}
              {@render body()}
            {/if}
            {#if source}
              <p class="row spread source soft">
                {describeSource(passage)}
                {#if collection}
                  <button
                    class="quiet slim"
                    onclick={() => widened.delete(passage) || widened.add(passage)}
                  >
                    {widened.has(passage) ? 'Hide' : 'Show'}
                    {passage.page ? 'the page' : 'its context'}
                  </button>
                {/if}
              </p>
            {/if}
          </details>
        </li>
      {/each}
    </ol>
  </section>
{/if}

<style>
  details {
    border: 1px solid var(--line);
    border-radius: 0.6rem;
    scroll-margin: 1rem;
  }
  details[open] {
    background: var(--card);
    padding-bottom: 0.8rem;
  }
  .chosen {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
  summary {
    display: flex;
    align-items: baseline;
    gap: 0.6rem;
    padding: 0.6rem 0.9rem;
    border-radius: 0.6rem;
    font-size: 0.9rem;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary::after {
    content: '';
    flex: none;
    width: 0.4rem;
    height: 0.4rem;
    border: solid var(--soft);
    border-width: 0 1.5px 1.5px 0;
    transform: translateY(-0.2rem) rotate(45deg);
  }
  details[open] summary::after {
    transform: rotate(225deg);
  }
  .number {
    flex: none;
    min-width: 1.5rem;
    border-radius: 0.35rem;
    font: 600 0.8rem / 1.5rem var(--sans);
    text-align: center;
    color: var(--soft);
    background: var(--wash);
  }
  .cited {
    color: var(--accent);
    background: var(--accent-wash);
  }
  .title {
    flex: 1;
    font-weight: 500;
  }
  .source {
    margin-top: 0.5rem;
    padding-inline: 0.9rem;
    font-size: 0.78rem;
  }
</style>
