<!-- What has just been removed, exported or imported. It stays in view at the foot of the window. -->
<script lang="ts">
  import { useState } from '../session/session.ts';
  import { Removals } from './removals.svelte.ts';
  import { Transfer } from './transfer.svelte.ts';

  const transfer = useState(Transfer);
  const removals = useState(Removals);
  const last = $derived(removals.done.at(-1));
  const earlier = $derived(removals.done.length - 1);
</script>

<div class="stack tight small messages">
  <div class={['row', { toast: last || removals.problem }]}>
    <p role="status" class={{ grow: true, problem: removals.problem }}>
      {removals.problem || last?.message}
      {#if earlier > 0}<span class="soft">{earlier} earlier can be undone too.</span>{/if}
    </p>
    {#if last}
      <button onclick={({ detail: clicks }) => clicks < 2 && removals.undo(last)}>Undo</button>
    {/if}
    {#if last || removals.problem}<button onclick={() => removals.close()}>Close</button>{/if}
  </div>
  <div class={['row', { toast: transfer.message }]}>
    <p
      role="status"
      class={{
        grow: true,
        working: transfer.state === 'working',
        problem: transfer.state === 'failed',
      }}
    >
      {transfer.message}
    </p>
    {#if transfer.settings}<button onclick={() => transfer.takeSettings()}>
        Use its settings too
      </button>{/if}
    {#if transfer.message && transfer.state !== 'working'}<button
        onclick={() => (transfer.message = '')}
      >
        Close
      </button>{/if}
  </div>
</div>

<style>
  .messages {
    position: sticky;
    bottom: 1rem;
    pointer-events: none;
  }
  .toast {
    pointer-events: auto;
    padding: 0.6rem 0.9rem;
    background: var(--card);
    border: 1px solid var(--edge);
    border-radius: 0.6rem;
    box-shadow: 0 0.25rem 1rem rgb(0 0 0 / 0.12);
  }
</style>
