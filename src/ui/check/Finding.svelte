<!-- One sentence of a checked answer: its verdict, its evidence, and a suggestion to accept or undo. -->
<script lang="ts">
  import type { Finding } from '../../core/verify/audit.ts';
  import type { Source } from '../../core/verify/evidence.ts';
  import { describeSuggestion, explain, quotes } from '../../core/verify/report.ts';
  import Sentence from '../shared/Sentence.svelte';
  import VerdictMark from '../shared/VerdictMark.svelte';
  import Working from '../shared/Working.svelte';

  interface Props {
    finding: Finding;
    number: number;
    sources: readonly Source[];
    accepted: boolean;
    ontoggle: () => void;
    opened?: number;
    onopen: (passage: number) => void;
  }
  let { finding, number, sources, accepted, ontoggle, opened, onopen }: Props = $props();

  const { suggestion } = $derived(finding);
  const sentence = $derived((accepted && suggestion) || finding.sentence);
  const why = $derived(explain(suggestion ?? sentence));
  const evidence = $derived(quotes(suggestion ?? sentence, sources));
  const verb = $derived(accepted ? 'Undo' : 'Accept');
</script>

{#snippet grounds()}
  {#if why}<p>{why}</p>{/if}
  {#each evidence as { passage, text }, i (i)}
    <blockquote class="soft" dir="auto"><span>[{passage}]</span> {text}</blockquote>
  {/each}
  <Working sentence={suggestion ?? sentence} />
{/snippet}

<li class="stack">
  <div class={['prose', { soft: sentence.verdict === 'no-claim' }]}>
    <Sentence {sentence} {sources} {opened} {onopen} />
  </div>
  {#if suggestion}
    <div class={['stack small suggestion', { accepted }]}>
      <div class="offer">
        <p>
          <strong>{accepted ? 'Accepted' : 'Suggestion'}:</strong>
          {describeSuggestion(finding)}
          {#if !accepted}<VerdictMark sentence={suggestion} />{/if}
        </p>
        <button aria-label="{verb} the suggestion for sentence {number}" onclick={ontoggle}>
          {verb}
        </button>
      </div>
      {@render grounds()}
    </div>
  {:else if why || evidence.length > 0}
    <div class="stack small">{@render grounds()}</div>
  {/if}
</li>

<style>
  li,
  .small {
    gap: 0.4rem;
  }
  li {
    padding-block: 1rem;
    border-top: 1px solid var(--line);
  }
  .suggestion {
    padding: 0.6rem 0.8rem;
    background: var(--accent-wash);
    border-radius: 0.5rem;
  }
  .accepted {
    background: var(--wash);
  }
  .offer {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.75rem;
  }
  button {
    flex: none;
    min-width: 5rem;
    padding-block: 0.2rem;
  }
  blockquote {
    border-color: var(--edge);
  }
  blockquote span {
    font-weight: 600;
  }
</style>
