<!-- How an answer came about: in plain words, with the numbers folded beneath. -->
<script lang="ts">
  import { describeRound } from '../../answer/describe.ts';
  import type { Run } from '../../answer/run.ts';
  import { readAnswer, writeAnswer } from '../../core/text/answer.ts';
  import Diff from './Diff.svelte';
  import Numbers from './Numbers.svelte';
  import TraceSteps from './TraceSteps.svelte';

  let { run }: { run: Run } = $props();

  const tidy = (text: string): string => writeAnswer(readAnswer(text, run.passages.length));
  const draft = $derived(tidy(run.draft?.text ?? ''));
</script>

{#snippet folded(title: string, text?: string)}
  <details>
    <summary class="soft">{title}</summary>
    <blockquote>{text}</blockquote>
  </details>
{/snippet}

<section class="stack small">
  {#if !run.tree}<h2 class="eyebrow">How this answer was made</h2>{/if}

  {#each run.rounds as round, i (i)}
    <p>
      <strong>Trigger {round.reading.fired ? 'fired' : 'quiet'}.</strong>
      {describeRound(round, run)}
    </p>
    {#if round.revision?.text && !round.kept}
      {@render folded('The discarded revision', round.revision.text)}
    {/if}
    {#if round.critique}
      {@render folded('What the model was told', round.critique.text)}
    {/if}
  {/each}

  <!-- A search tree is drawn whole, above. -->
  {#if !run.tree}<TraceSteps {run} />{/if}

  {#if run.abstention === 'guess' || run.abstention === 'unanswered'}
    {@render folded('The reply that was set aside', run.draft?.text)}
  {:else if run.rounds.some(({ kept }) => kept)}
    {#if draft === run.answer}
      <p>The final answer is the same as the draft.</p>
    {:else}
      <h3>From draft to final answer</h3>
      <Diff before={draft} after={run.answer} />
    {/if}
  {/if}

  <Numbers {run} />
</section>

<style>
  section {
    padding-inline: 0.25rem;
  }
  section :global(blockquote) {
    margin: 0.5rem 0 0;
    white-space: pre-line;
  }
</style>
