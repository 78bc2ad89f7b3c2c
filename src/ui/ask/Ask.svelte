<!-- The Ask place: the question, then one answer with its evidence, or two side by side. -->
<script lang="ts">
  import { RECORDING_ADDRESS } from '../../library/recordings.ts';
  import RunView from '../answer/RunView.svelte';
  import Recordings from '../recorded/Recordings.svelte';
  import { useSession, useState } from '../session/session.ts';
  import JobPanel from '../shared/JobPanel.svelte';
  import Passages from '../shared/Passages.svelte';
  import { Asking } from './asking.svelte.ts';
  import Examples from './Examples.svelte';
  import Pace from './Pace.svelte';
  import Proposal from './Proposal.svelte';
  import QuestionForm from './QuestionForm.svelte';

  const { inventory, library } = useSession();
  const asking = useState(Asking);
  const { answers, preview, job } = $derived(asking);
  const fresh = $derived(!preview && !library.chosen);

  /** Whether the address asks for a recording, which then shows below any answer. */
  let linked: boolean = $state(location.hash.startsWith(RECORDING_ADDRESS));

  $effect(() => {
    if (!job.active || !location.hash.startsWith(RECORDING_ADDRESS)) return;
    history.replaceState(null, '', '#/ask');
    linked = false;
  });
</script>

<svelte:window onhashchange={() => (linked = location.hash.startsWith(RECORDING_ADDRESS))} />

<div class={['stack loose', { welcome: !preview }]}>
  <div class={preview ? 'unseen' : 'stack opening'}>
    <h1>Answers you can check, sentence by sentence</h1>
    {#if !preview}
      <p class="lead soft">
        A small language model answers from passages and cites each sentence. A second model checks
        every citation. The answer is revised only when a check fails.
      </p>
    {/if}
  </div>

  <div class="stack close"><QuestionForm />{#await inventory.probed then}<Pace />{/await}</div>

  {#if !preview}
    <JobPanel {job} purpose="answer" />
  {:else if answers.length === 0}
    <div class="beside">
      <div class="stack">
        <JobPanel {job} purpose="answer" />
        {#if job.phase === 'idle' && !job.failure}
          <p class="soft">No answer was written. The passages come from a search alone.</p>
        {/if}
        {#if !job.active}<p>{@render recordingsLink()}</p>{/if}
      </div>
      <Passages
        passages={preview.hits}
        collection={preview.collection?.id}
        heading="Passages that match"
      />
    </div>
  {:else}
    <JobPanel {job} purpose="answer" />
    <div class={['stack answers', { pair: answers.length > 1 }]}>
      {#each answers as answer, column (`${column} ${answer.run.created}`)}
        <RunView
          {answer}
          paired={answers.length > 1}
          live={{
            askAsTyped: (question) => asking.start(question),
            askAgain: (run, weights) => asking.again(run, weights),
            compare: column === 0 ? (strategy) => asking.compare(strategy) : undefined,
          }}
        />
      {/each}
    </div>
  {/if}

  {#if fresh || linked}<Recordings below={!fresh} />{/if}
  <Examples />
  {#if !preview}<Proposal />{/if}
  {#if !fresh && (!preview || answers.length > 0)}<p>{@render recordingsLink()}</p>{/if}
</div>

{#snippet recordingsLink()}
  {#if !linked}
    <a class="small action" href="{RECORDING_ADDRESS}rewritten">
      See recorded answers, with no download
    </a>
  {/if}
{/snippet}

<style>
  .welcome {
    gap: 1rem;
  }
  .opening,
  .close {
    gap: 0.35rem;
  }
  h1 {
    font-size: clamp(1.3rem, 4.6vw, 2.1rem);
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
  /* On a phone, the recorded answer says it better, and needs the room. */
  @media (max-width: 40rem) {
    .welcome {
      gap: 0.5rem;
    }
    .lead {
      display: none;
    }
  }
</style>
