<!-- One checked sentence: its words, its citations and its verdict. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { ownWords } from '../../core/text/layout.ts';
  import type { Source } from '../../core/verify/evidence.ts';
  import type { CheckedSentence } from '../../core/verify/verdicts.ts';
  import VerdictMark from './VerdictMark.svelte';

  interface Props {
    sentence: CheckedSentence;
    sources: readonly Source[];
    /** Which of its citations was clicked last, if any. */
    opened?: number;
    onopen: (passage: number) => void;
    cut?: boolean;
    /** Whether it is the one that is being explained. */
    selected?: boolean;
    /** Follows the verdict. */
    children?: Snippet;
  }
  let {
    sentence,
    sources,
    opened,
    onopen,
    cut = false,
    selected = false,
    children,
  }: Props = $props();

  const { citations, verdict, unbacked = [], place } = $derived(sentence);
  /** Backed and unbacked stretches, by turns. An item or a cell shows only its own words. */
  const parts = $derived.by(() => {
    const cuts = [0, ...unbacked.flatMap(({ start, end }) => [start, end])].map((at) =>
      Math.max(0, at - (place?.from ?? 0)),
    );
    return cuts.map((from, i) => ownWords(sentence).slice(from, cuts[i + 1]));
  });
</script>

<p data-verdict={verdict} dir="auto">
  <span class={['text', { selected }]}>
    {#each parts as part, i (i)}{#if i % 2}<span class="unbacked" title="Not backed by its sources">
          {part}
        </span>{:else}{part}{/if}{/each}
  </span>
  <span class="marks">
    {#each citations as passage (passage)}
      <button
        class="inline"
        aria-label={[`Passage ${passage}`, sources[passage - 1]?.title].filter(Boolean).join(': ')}
        aria-pressed={opened === passage}
        onclick={() => onopen(passage)}
      >
        <span>{passage}</span>
      </button>
    {/each}
    {#if verdict !== 'no-claim'}<VerdictMark
        {sentence}
        brief={place?.kind === 'cell' && verdict === 'supported'}
      />{/if}
    {#if cut}<span class="cut soft">cut off</span>{/if}
    {@render children?.()}
  </span>
</p>

<style>
  .marks {
    display: inline-flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.3rem;
    vertical-align: 0.12em;
  }
  button span {
    padding: 0 0.3rem;
    font: 600 0.8rem / 1.4rem var(--sans);
    color: var(--accent);
    background: var(--accent-wash);
  }
  button[aria-pressed='true'] span {
    color: var(--on-accent);
    background: var(--accent);
  }
  .selected {
    background: var(--accent-wash);
    border-radius: 0.2em;
    box-decoration-break: clone;
  }
  .unbacked {
    color: inherit;
    font-weight: 600;
    background: var(--doubt-wash);
  }
  [data-verdict='contradicted'] .unbacked {
    background: var(--bad-wash);
  }
  .cut {
    font: italic 0.8rem var(--sans);
  }
  :is([data-verdict='unconfirmed'], [data-verdict='uncited']) .text {
    text-decoration: underline dotted var(--doubt) 1.5px;
    text-underline-offset: 0.28em;
  }
  [data-verdict='contradicted'] .text {
    text-decoration: underline wavy var(--bad) 1px;
    text-underline-offset: 0.28em;
  }
</style>
