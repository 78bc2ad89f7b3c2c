<!-- One Run from the past answers, or those of a shared link. It needs no model. -->
<script lang="ts">
  import type { Run } from '../../answer/run.ts';
  import { messageOf, Problem } from '../../core/errors.ts';
  import { fromLink, SHARED } from '../../library/link.ts';
  import { answerStore } from '../../platform/browser/answer-store.ts';
  import RunView from '../answer/RunView.svelte';
  import { finished } from '../answer/shown.ts';
  import { formatDate, THREAD_ADDRESS } from '../shared/words.ts';

  const { hash } = location;
  const shared = hash.startsWith(SHARED);

  const id = hash.slice(hash.lastIndexOf('/') + 1);

  async function load(): Promise<Run[]> {
    if (shared) return fromLink(hash);
    const run = await answerStore.run(id);
    if (run) return [run];
    throw new Problem(
      'input',
      'This answer is not in this browser. To send one to someone else, use its Share button.',
    );
  }
</script>

<div class="stack loose">
  {#await load() then runs}
    {#each runs as run, i (i)}
      <div class="stack tight">
        {#if i === 0}<p class="eyebrow">{shared ? 'Shared record' : 'Past answer'}</p>{/if}
        <svelte:element this={i === 0 ? 'h1' : 'h2'} class="question" dir="auto">
          {run.question}
        </svelte:element>
        <p class={['small', shared && i === 0 ? 'caveat' : 'soft']}>
          {#if shared && i === 0}This is a shared record, shown as it came: nothing was run or
            checked here. It says it was written{:else}Written{/if}
          by {run.models.generator} on {formatDate(run.created)}{run.collection
            ? `, from ${run.collection.name}`
            : ''}.
        </p>
      </div>
      <RunView answer={finished(run)} />
      {#if !shared}<p>
          <a class="action" href={THREAD_ADDRESS + encodeURIComponent(run.thread ?? id)}>
            Go on with this conversation
          </a>
        </p>{/if}
    {/each}
  {:catch error}
    <h1>{shared ? 'Shared record' : 'Past answer'}</h1>
    <p class="problem" role="alert">{messageOf(error)}</p>
  {/await}
  <p>
    {#if shared}<a class="action" href="#/ask">Ask a question of your own</a>{:else}<a
        class="action"
        href="#/library"
      >
        Back to the Library
      </a>{/if}
  </p>
</div>

<style>
  h1,
  .question {
    font: 600 clamp(1.4rem, 4vw, 1.9rem) / 1.2 var(--serif);
  }
</style>
