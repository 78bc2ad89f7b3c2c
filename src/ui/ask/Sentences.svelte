<!-- A finished answer: each sentence, its citations and its verdict. -->
<script lang="ts">
  import type { Run } from '../../strategies/run.ts';
  import VerdictMark from '../shared/VerdictMark.svelte';

  interface Citation {
    sentence: number;
    passage: number;
  }
  interface Props {
    run: Run;
    opened: Citation | null;
    onopen: (citation: Citation) => void;
  }
  let { run, opened, onopen }: Props = $props();
</script>

<div class="stack">
  {#each run.sentences as { text, citations, verdict }, sentence (sentence)}
    <p data-verdict={verdict}>
      <span class="text">{text}</span>
      <span class="marks">
        {#each citations as passage (passage)}
          <button
            aria-label="Passage {passage}: {run.passages[passage - 1]?.title}"
            aria-pressed={opened?.sentence === sentence && opened.passage === passage}
            onclick={() => onopen({ sentence, passage })}
          >
            {passage}
          </button>
        {/each}
        {#if verdict !== 'no-claim'}<VerdictMark {verdict} />{/if}
        {#if run.truncated && sentence === run.sentences.length - 1}
          <span class="cut soft">cut off</span>
        {/if}
      </span>
    </p>
  {/each}
</div>

<style>
  .marks {
    display: inline-flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.3rem;
    vertical-align: 0.12em;
  }
  button {
    min-width: 1.5rem;
    padding: 0 0.3rem;
    border-color: transparent;
    border-radius: 0.35rem;
    font: 600 0.8rem / 1.4rem var(--sans);
    color: var(--accent);
    background: var(--accent-wash);
  }
  button[aria-pressed='true'] {
    color: var(--on-accent);
    background: var(--accent);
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
