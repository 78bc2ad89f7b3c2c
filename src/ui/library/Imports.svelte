<!-- How each file that is being added is getting on. What needs attention comes first. -->
<script lang="ts">
  import { isText, typeOf } from '../../core/documents/types.ts';
  import { count } from '../../core/text/units.ts';
  import { useState } from '../session/session.ts';
  import Encoding from './Encoding.svelte';
  import { Importing, type Entry } from './importing.svelte.ts';

  let { collection }: { collection: string } = $props();

  const importing = useState(Importing);

  const PAGE = 30;
  let shown: number = $state(PAGE);

  const rank = ({ state, warnings }: Entry): number =>
    warnings.length > 0
      ? 3
      : { reading: 0, asking: 1, failed: 2, waiting: 4, skipped: 5, added: 6 }[state];
  const entries = $derived(importing.entries.filter((entry) => entry.collection === collection));
  const ordered = $derived(
    entries.filter(({ routine }) => !routine).sort((a, b) => rank(a) - rank(b)),
  );
  const open = $derived(entries.filter((entry) => entry.open));
  const asking = $derived(entries.filter(({ state }) => state === 'asking'));
  const summary = $derived.by(() => {
    if (open.length > 0)
      return `Reading file ${entries.length - open.length + 1} of ${entries.length}`;
    const having = (state: Entry['state']): number =>
      entries.filter((entry) => entry.state === state).length;
    const others = (['skipped', 'failed'] as const)
      .filter(having)
      .map((state) => `${having(state)} ${state}`);
    if (asking.length > 0) others.push(`${asking.length} waiting for your answer`);
    return [`${count(having('added'), 'file')} added`, ...others].join(', ');
  });
</script>

{#snippet answers(some: Entry[], which: string)}
  <button aria-label="Replace {which}" onclick={() => importing.replace(some)}>Replace</button>
  <button aria-label="Keep both of {which}" onclick={() => importing.keepBoth(some)}>
    Keep both
  </button>
  <button aria-label="Skip {which}" onclick={() => importing.cancel(some)}>Skip</button>
{/snippet}

{#if entries.length > 0}
  <section class="stack tight small note" aria-label="Files being added">
    <div class="row spread head">
      <p role="status" class={{ working: open.length > 0 }}>{summary}</p>
      {#if open.length > 0}
        <button onclick={() => importing.cancel(open)}>Cancel all</button>
      {:else if asking.length === 0}
        <button onclick={() => importing.dismiss(collection)}>Dismiss</button>
      {/if}
    </div>
    {#if asking.length > 1}
      <div class="row">
        <span class="grow">For each of these {asking.length} files:</span>
        {@render answers(asking, `all ${asking.length}`)}
      </div>
    {/if}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <ul class="plain" tabindex="0" aria-label="Each file" hidden={ordered.length === 0}>
      {#each ordered.slice(0, shown) as entry (entry)}
        {const { name, state, message, progress, warnings } = $derived(entry)}
        <li class="row" data-import={state}>
          {#if state === 'failed'}
            <p class="problem full">{message.includes(name) ? message : `${name}: ${message}`}</p>
            {#if isText(typeOf(name)) && message.includes('encoding')}
              <Encoding
                {name}
                onchoose={(encoding) =>
                  importing.add(collection, [{ ...entry.picked, name, encoding }])}
              />
            {/if}
          {:else}
            <span class="grow" dir="auto">{name}</span>
            {#if state === 'reading'}<progress aria-label="Reading {name}" value={progress}
              ></progress>{/if}
            <span class="soft">{message}</span>
            {#if state === 'asking'}<div class="row answers">
                {@render answers([entry], name)}
              </div>{/if}
            {#if entry.open}<button
                aria-label="Cancel {name}"
                onclick={() => importing.cancel([entry])}
              >
                Cancel
              </button>{/if}
            {#each warnings as warning (warning)}<p class="caveat full">{warning}</p>{/each}
          {/if}
        </li>
      {/each}
    </ul>
    {#if ordered.length > shown}
      <div>
        <button onclick={() => (shown += 10 * PAGE)}>Show more of the {ordered.length}</button>
      </div>
    {/if}
  </section>
{/if}

<style>
  .head {
    font-weight: 600;
  }
  button {
    padding: 0.15rem 0.6rem;
    font-weight: 400;
  }
  ul {
    max-height: 18rem;
    overflow-y: auto;
  }
  li {
    gap: 0.25rem 0.75rem;
    padding-block: 0.35rem;
    border-top: 1px solid var(--line);
  }
  .answers {
    margin-inline-start: auto;
  }
  progress {
    width: 6rem;
  }
</style>
