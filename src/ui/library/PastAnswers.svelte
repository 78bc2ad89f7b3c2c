<!-- The answers that this browser has kept. -->
<script lang="ts">
  import { messageOf } from '../../core/errors.ts';
  import { count } from '../../core/text/units.ts';
  import { answerStore } from '../../platform/browser/answer-store.ts';
  import { useSession } from '../session/session.ts';
  import { formatDate } from '../shared/words.ts';
  import Rows from './Rows.svelte';

  const { library } = useSession();
  const { answers } = $derived(library);
  let problem: string = $state('');

  async function settle(change: Promise<unknown>): Promise<void> {
    problem = await change.then(() => '', messageOf);
    await library.refresh();
  }

  function clear(): void {
    if (confirm(`Remove all ${count(answers.length, 'past answer')} from this browser?`))
      void settle(answerStore.clear());
  }
</script>

<section class="stack" aria-labelledby="past">
  <div class="row spread">
    <h2 id="past">Past answers</h2>
    {#if answers.length > 1}<button class="small quiet slim" onclick={clear}>
        Remove all
      </button>{/if}
  </div>
  {#if problem}<p class="small problem" role="alert">{problem}</p>{/if}
  {#if answers.length === 0}
    <p class="small soft">Each answer from Ask is kept here, with its passages.</p>
  {:else}
    <Rows
      items={answers}
      noun="answers"
      nameOf={({ question }) => question}
      onremove={({ id }) => settle(answerStore.remove(id))}
    >
      {#snippet row({ id, question, created, strategy, outcome })}
        <a class="action full" href="#/answers/{id}" dir="auto">{question}</a>
        <span class="soft">
          {[outcome, strategy, formatDate(created)].filter(Boolean).join(' · ')}
        </span>
      {/snippet}
    </Rows>
  {/if}
</section>

<style>
  a {
    font-size: 1rem;
  }
</style>
