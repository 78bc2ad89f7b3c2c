<!-- The Ask place: the conversation so far, and under it the question box. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { RECORDING_ADDRESS } from '../../library/recordings.ts';
  import Recordings from '../recorded/Recordings.svelte';
  import { useSession, useState } from '../session/session.ts';
  import JobPanel from '../shared/JobPanel.svelte';
  import Unloaded from '../shared/Unloaded.svelte';
  import { THREAD_ADDRESS } from '../shared/words.ts';
  import { Asking } from './asking.svelte.ts';
  import Examples from './Examples.svelte';
  import Pace from './Pace.svelte';
  import Proposal from './Proposal.svelte';
  import QuestionForm from './QuestionForm.svelte';
  import TurnView from './TurnView.svelte';

  const { inventory, library } = useSession();
  const asking = useState(Asking);
  const { thread, job } = asking;
  const { last } = $derived(thread);
  const length = $derived(thread.turns.length);
  const fresh = $derived(!last && !library.chosen);

  /** Whether the address asks for a recording, which then shows below any answer. */
  let linked: boolean = $state(location.hash.startsWith(RECORDING_ADDRESS));

  $effect(() => {
    if (!job.active || !location.hash.startsWith(RECORDING_ADDRESS)) return;
    history.replaceState(null, '', '#/ask');
    linked = false;
  });

  function follow(): void {
    const { hash } = location;
    linked = hash.startsWith(RECORDING_ADDRESS);
    if (!hash.startsWith(THREAD_ADDRESS)) return;
    history.replaceState(null, '', '#/ask');
    void asking.open(new URLSearchParams(`id=${hash.slice(THREAD_ADDRESS.length)}`).get('id')!);
  }
  follow();

  $effect(() => {
    if (length > 1)
      void tick().then(() => [...document.querySelectorAll('.turn')].at(-1)?.scrollIntoView());
  });
</script>

<svelte:window onhashchange={follow} />

<div class={['stack loose', { welcome: !last }]}>
  <div class={last ? 'unseen' : 'stack opening'}>
    <h1>Answers you can check, sentence by sentence</h1>
    {#if !last}
      <p class="lead soft">
        A small language model answers from passages and cites each sentence. A second model checks
        every citation. The answer is revised only when a check fails.
      </p>
    {/if}
  </div>

  <div class="talk">
    {#each thread.turns as turn, i (`${thread.id} ${i}`)}
      <TurnView {turn} isLast={i === length - 1} instead={recordingsLink} />
    {/each}
    <div class={['stack close', { docked: last }]}><QuestionForm /></div>
  </div>
  {#await inventory.probed then}<Pace />{/await}
  {#if last || library.answers.length > 0}
    {#await import('./Threads.svelte') then { default: Threads }}<Threads />{:catch}<Unloaded
      />{/await}
  {/if}
  {#if !last}<JobPanel {job} purpose="answer" />{/if}

  {#if fresh || linked}<Recordings below={!fresh} />{/if}
  <Examples />
  {#if !last}<Proposal />{/if}
  {#if !fresh && (!last || last.answers.length > 0)}<p>{@render recordingsLink()}</p>{/if}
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
  .talk {
    display: flex;
    flex-direction: column;
    gap: 2rem;
  }
  /* The box stays in reach under a long answer, unless its settings are open or the screen is too low. */
  @media (min-height: 30rem) {
    .docked:not(:has(:global(details[open]))) {
      position: sticky;
      bottom: 0;
      z-index: 1;
      margin-block: -0.5rem;
      padding-block: 0.5rem;
      background: var(--paper);
    }
    :global(html:has(.docked)) {
      scroll-padding-bottom: 9rem;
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
