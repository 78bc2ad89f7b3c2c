<!-- One turn of a conversation: the question, and under it the answer. Only the last can be worked on. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import RunView from '../answer/RunView.svelte';
  import type { LiveActions } from '../answer/shown.ts';
  import { useState } from '../session/session.ts';
  import JobPanel from '../shared/JobPanel.svelte';
  import Passages from '../shared/Passages.svelte';
  import { Asking } from './asking.svelte.ts';
  import type { Turn } from './thread.svelte.ts';

  interface Props {
    turn: Turn;
    isLast: boolean;
    /** What to offer while there is no answer. */
    instead: Snippet;
  }
  let { turn, isLast, instead }: Props = $props();

  const asking = useState(Asking);
  const { job } = asking;
  const { question, answers, hits, collection, files, restored } = $derived(turn);
  const paired = $derived(isLast && answers.length > 1);

  function actionsFor(column: number): LiveActions | undefined {
    if (!isLast || restored) return undefined;
    return {
      askAsTyped: () => asking.askAsTyped(),
      askAgain: (run, weights) => asking.again(run, weights),
      compare: column === 0 ? (strategy) => asking.compare(strategy) : undefined,
    };
  }
</script>

{#snippet folded()}{/snippet}

<section class="stack turn">
  <div>
    <h2 class="serif" dir="auto">{question}</h2>
    {#if files}<p class="small soft" dir="auto">In {files.join(', ')}</p>{/if}
  </div>
  {#if answers.length > 0}
    {#if isLast}<JobPanel {job} purpose="answer" />{/if}
    <div class={['stack answers', { pair: paired }]}>
      {#each paired ? answers : answers.slice(0, 1) as answer, column (`${column} ${answer.run.created}`)}
        <RunView
          {answer}
          {paired}
          underTyped
          live={actionsFor(column)}
          beside={isLast ? undefined : folded}
        />
      {/each}
    </div>
  {:else if isLast}
    <div class="beside">
      <div class="stack">
        <JobPanel {job} purpose="answer" />
        {#if job.phase === 'idle' && !job.failure}
          <p class="soft">No answer was written. The passages come from a search alone.</p>
        {/if}
        {#if !job.active}<p>{@render instead()}</p>{/if}
      </div>
      <Passages passages={hits} collection={collection?.id} heading="Passages that match" />
    </div>
  {:else}
    <p class="soft">No answer was written.</p>
  {/if}
</section>

<style>
  .turn {
    scroll-margin-top: 1rem;
  }
  .answers {
    align-items: start;
    gap: 2rem 2.5rem;
  }
  @media (min-width: 56rem) {
    .pair {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
</style>
