<!-- The answers that this browser has kept. -->
<script lang="ts">
  import { count } from '../../core/text/units.ts';
  import { answerStore } from '../../platform/browser/answer-store.ts';
  import type { PastAnswer } from '../../platform/browser/library-db.ts';
  import { useSession, useState } from '../session/session.ts';
  import { formatDate } from '../shared/words.ts';
  import { Removals } from './removals.svelte.ts';
  import Rows from './Rows.svelte';

  const { library } = useSession();
  const { answers } = $derived(library);
  const removals = useState(Removals);

  function remove(chosen: readonly PastAnswer[]): void {
    void removals.attempt(async () => {
      const runs = await answerStore.remove(chosen.map(({ id }) => id));
      if (runs.length === 0) return undefined;
      const what =
        runs.length > 1
          ? `${count(runs.length, 'past answer')} were`
          : `The answer to “${runs[0]!.question}” was`;
      return { message: `${what} removed.`, undo: () => answerStore.putBack(runs) };
    });
  }

  function clear(): void {
    if (confirm(`Remove all ${count(answers.length, 'past answer')} from this browser?`))
      remove(answers);
  }
</script>

<section class="stack" aria-labelledby="past">
  <div class="row spread">
    <h2 id="past">Past answers</h2>
    {#if answers.length > 1}<button class="small quiet slim" onclick={clear}>
        Remove all
      </button>{/if}
  </div>
  {#if answers.length === 0}
    <p class="small soft">Each answer from Ask is kept here, with its passages.</p>
  {:else}
    <Rows
      items={answers}
      noun="answers"
      nameOf={({ question }) => question}
      keyOf={({ id }) => id}
      onremove={(answer) => remove([answer])}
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
