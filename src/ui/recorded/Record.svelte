<!-- One Run from the past answers or from a shared link. It needs no model. -->
<script lang="ts">
  import type { Run } from '../../answer/run.ts';
  import { messageOf, Problem } from '../../core/errors.ts';
  import { fromLink, SHARED } from '../../library/link.ts';
  import { answerStore } from '../../platform/browser/answer-store.ts';
  import RunView from '../answer/RunView.svelte';
  import { finished } from '../answer/shown.ts';
  import { formatDate } from '../shared/words.ts';

  const { hash } = location;
  const shared = hash.startsWith(SHARED);

  async function load(): Promise<Run> {
    const run = shared
      ? await fromLink(hash)
      : await answerStore.run(hash.slice(hash.lastIndexOf('/') + 1));
    if (run) return run;
    throw new Problem(
      'input',
      'This answer is not in this browser. To send one to someone else, use its Share button.',
    );
  }
</script>

<div class="stack loose">
  {#await load() then run}
    <div class="stack tight">
      <p class="eyebrow">{shared ? 'Shared record' : 'Past answer'}</p>
      <h1 dir="auto">{run.question}</h1>
      <p class={['small', shared ? 'caveat' : 'soft']}>
        {#if shared}This is a shared record, shown as it came: nothing was run or checked here. It
          says it was written{:else}Written{/if}
        by {run.models.generator} on {formatDate(run.created)}{run.collection
          ? `, from ${run.collection.name}`
          : ''}.
      </p>
    </div>
    <RunView answer={finished(run)} />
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
  h1 {
    font-size: clamp(1.4rem, 4vw, 1.9rem);
  }
</style>
