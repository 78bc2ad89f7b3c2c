<!-- What can be done with the conversation as a whole, and the way back to recent ones. -->
<script lang="ts">
  import { count } from '../../core/text/units.ts';
  import { useSession, useState } from '../session/session.ts';
  import Unloaded from '../shared/Unloaded.svelte';
  import { formatDate, THREAD_ADDRESS } from '../shared/words.ts';
  import { Asking } from './asking.svelte.ts';

  const { library, loaded } = useSession();
  const asking = useState(Asking);
  const { thread } = asking;

  const RECENT = 8;
  let shown: 'recent' | 'share' | null = $state(null);
  const toggle = (panel: typeof shown): unknown => (shown = shown === panel ? null : panel);

  /** Each with its first question, the latest to have been added to first. */
  const recent = $derived.by(() => {
    const ids = library.answers.flatMap((answer) => answer.thread ?? []);
    return ids
      .filter((id, i) => id !== thread.id && ids.indexOf(id) === i)
      .slice(0, RECENT)
      .map((id) => ({ id, turns: library.answers.filter((one) => (one.thread ?? one.id) === id) }));
  });

  function startAfresh(): void {
    asking.startAfresh();
    [asking.question, shown] = ['', null];
    document.getElementById('question')?.focus();
  }
</script>

{#if thread.last || recent.length > 0}
  <div class="stack tight small">
    <div class="row">
      {#if thread.last}
        <button class="quiet slim" disabled={loaded.busy} onclick={startAfresh}>
          New conversation
        </button>
      {/if}
      {#if recent.length > 0}
        <button
          class="quiet slim"
          aria-expanded={shown === 'recent'}
          onclick={() => toggle('recent')}
        >
          Recent conversations
        </button>
      {/if}
      {#if thread.runs.length > 1}
        <button
          class="quiet slim"
          aria-expanded={shown === 'share'}
          onclick={() => toggle('share')}
        >
          Export the conversation
        </button>
      {/if}
    </div>
    {#if shown === 'recent' && recent.length > 0}
      <ul class="plain note stack tight">
        {#each recent as { id, turns } (id)}
          <li class="row spread">
            <a
              class="action"
              dir="auto"
              href={THREAD_ADDRESS + encodeURIComponent(id)}
              onclick={() => (shown = null)}
            >
              {turns.at(-1)!.question}
            </a>
            <span class="soft">
              {count(turns.length, 'answer')} · {formatDate(turns[0]!.created)}
            </span>
          </li>
        {/each}
      </ul>
    {:else if shown === 'share' && thread.runs.length > 1}
      {#await import('../answer/Share.svelte') then { default: Share }}
        <Share runs={thread.runs} />
      {:catch}
        <Unloaded />
      {/await}
    {/if}
  </div>
{/if}
