<!-- The sources that the report names, and the one that each was taken for. Missing ones are never folded away. -->
<script lang="ts">
  import { describeReference, missingIn } from '../../core/report/describe.ts';
  import type { Named, Report } from '../../core/report/model.ts';
  import { count } from '../../core/text/units.ts';
  import { useState } from '../session/session.ts';
  import { Checking } from './checking.svelte.ts';

  let { report, disabled }: { report: Report; disabled: boolean } = $props();

  const checking = useState(Checking);
  const { references, supplied } = $derived(report);
  const missing = $derived(missingIn({ references }));
  const tied = $derived(references.filter(({ source }) => source));
  const FEW = 5;
  let showsAll: boolean = $state(false);
  let showsTied: boolean = $state(false);
</script>

{#snippet list(some: readonly Named[])}
  <ul class="plain">
    {#each some as reference (reference.key)}
      <li class="row">
        <span dir="auto">{describeReference(reference)}</span>
        {#if supplied.length > 0}
          <select
            class="quiet slim"
            aria-label="File for {reference.label || 'this entry'}"
            {disabled}
            bind:value={() => reference.source, (source) => checking.tie(reference.key, source)}
          >
            <option value={null}>Not supplied</option>
            {#each supplied as name (name)}<option value={name}>{name}</option>{/each}
          </select>
        {/if}
      </li>
    {/each}
  </ul>
{/snippet}

{#if missing.length > 0}
  <div class="stack tight small caveat">
    <p>
      <strong>{count(missing.length, 'cited source')} missing, and so not read.</strong>
      Citeloop fetches nothing: add {missing.length > 1 ? 'them' : 'it'} above, or say which file is meant.
    </p>
    {@render list(showsAll ? missing : missing.slice(0, FEW))}
    {#if missing.length > FEW && !showsAll}
      <div>
        <button class="quiet slim" onclick={() => (showsAll = true)}>
          Show all {missing.length}
        </button>
      </div>
    {/if}
  </div>
{/if}
{#if tied.length > 0}
  <details class="small" bind:open={showsTied}>
    <summary class="soft">{count(tied.length, 'cited source')} read</summary>
    {#if showsTied}{@render list(tied)}{/if}
  </details>
{/if}

<style>
  li {
    gap: 0.25rem 1rem;
    padding-block: 0.2rem;
  }
  select {
    width: 14rem;
  }
</style>
