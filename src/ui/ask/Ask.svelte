<!-- The Ask place: the question, then one answer with its evidence, or two side by side. -->
<script lang="ts">
  import Recordings from '../recorded/Recordings.svelte';
  import JobPanel from '../shared/JobPanel.svelte';
  import Passages from '../shared/Passages.svelte';
  import { asking } from '../state/asking.svelte.ts';
  import { library } from '../state/library.svelte.ts';
  import Examples from './Examples.svelte';
  import Proposal from './Proposal.svelte';
  import QuestionForm from './QuestionForm.svelte';
  import RunView from './RunView.svelte';

  const { answers, preview, job } = $derived(asking);
</script>

<div class={['stack place', !preview && 'page welcome']}>
  <div class={preview ? 'unseen' : 'stack'}>
    <h1>Answers you can check, sentence by sentence</h1>
    {#if !preview}
      <p class="lead soft">
        A small language model answers from passages and cites each sentence. A second model checks
        every citation. The answer is revised only when a check fails.
        {#if !library.chosen}<a href="#/recorded/aml">See how</a>.{/if}
      </p>
    {/if}
  </div>

  <QuestionForm />

  {#if !preview}
    <JobPanel {job} purpose="answer" />
  {:else if answers.length === 0}
    <div class="beside">
      <div class="stack">
        <JobPanel {job} purpose="answer" />
        {#if job.phase === 'idle' && !job.failure}
          <p class="soft">No answer was written. The passages come from a search alone.</p>
        {/if}
      </div>
      <Passages
        passages={preview.hits}
        collection={preview.collection?.id}
        heading="Passages that match"
      />
    </div>
  {:else}
    {#if job.phase !== 'running'}<JobPanel {job} purpose="answer" />{/if}
    <div class={['stack answers', { pair: answers.length > 1 }]}>
      {#each answers as answer, column (`${column} ${answer.run.created}`)}
        <RunView {answer} paired={answers.length > 1} first={column === 0} />
      {/each}
    </div>
  {/if}

  <Examples />
  {#if !preview}<Proposal />{/if}
</div>
{#if !preview && !library.chosen}<Recordings />{/if}

<style>
  .place {
    gap: 1.5rem;
  }
  .welcome {
    gap: 1.1rem;
    padding-block: clamp(0.25rem, 2vh, 3rem) 2rem;
  }
  h1 {
    font-size: clamp(1.75rem, 5vw, 2.5rem);
  }
  .lead {
    font-size: 1.1rem;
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
