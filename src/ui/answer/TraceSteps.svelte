<!-- What a strategy says that it did, step by step. -->
<script lang="ts">
  import { traceSteps } from '../../answer/describe.ts';
  import type { Run } from '../../answer/run.ts';
  import Diff from './Diff.svelte';

  let { run }: { run: Run } = $props();
</script>

{#each traceSteps(run) as step, i (i)}
  {#if typeof step === 'string'}
    <p>{step}</p>
  {:else if 'list' in step}
    <ul>
      {#each step.list as { text, quote }, i (i)}
        <li>
          {text}
          {#if quote}<blockquote class="soft">{quote}</blockquote>{/if}
        </li>
      {/each}
    </ul>
  {:else if 'aside' in step}
    <p class="soft" dir="auto">{step.aside}</p>
  {:else if 'before' in step}
    <Diff {...step} />
  {:else}
    <table class="figures">
      <thead>
        <tr>
          {#each step.head as name (name)}<th>{name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each step.rows as { cells, faint }, i (i)}
          <tr class={{ soft: faint }}>
            {#each cells as cell, i (i)}<td dir={i === 0 ? 'auto' : undefined}>{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
{/each}

<style>
  ul {
    display: grid;
    gap: 0.35rem;
    padding-inline-start: 1.25rem;
  }
  th {
    border: 0;
    font-weight: 600;
  }
  td {
    overflow-wrap: anywhere;
  }
</style>
