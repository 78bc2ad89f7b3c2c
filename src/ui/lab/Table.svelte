<!-- One table of a report. An interval is set lighter than its figure, and a firm verdict stands out. -->
<script lang="ts">
  import { NO_EVIDENCE } from '../../lab/report/compare.ts';
  import type { Table } from '../../lab/report/layout.ts';
  import Scroller from './Scroller.svelte';

  let { table, within }: { table: Table; within: string } = $props();

  const { title, note, head, rows, words, detail } = $derived(table);
</script>

{#snippet body()}
  <Scroller label="{title}: {within}">
    <thead>
      <tr>
        {#each head as text, c (c)}<th scope="col" class={{ figure: !words.includes(c) }}>
            {text}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as cells, r (r)}
        <tr>
          {#each cells as text, c (c)}
            {#if c === 0}
              <th scope="row">{text}</th>
            {:else if words.includes(c)}
              <td
                class={[
                  head[c] === 'Verdict' && (text === NO_EVIDENCE ? 'soft' : text),
                  { wordy: head[c] === 'Cause' || head[c] === 'Sentence' },
                ]}
              >
                {text}
              </td>
            {:else}
              {const [figure, interval] = $derived(text.split(/ (?=\()/))}
              <td class="figure">
                {figure}
                {#if interval}<small class="soft">{interval}</small>{/if}
              </td>
            {/if}
          {/each}
        </tr>
      {/each}
    </tbody>
  </Scroller>
  {#if note}<p class="small soft">{note}</p>{/if}
{/snippet}

{#if detail}
  <details>
    <summary class="soft">{title}</summary>
    <div class="stack tight folded">{@render body()}</div>
  </details>
{:else}
  <div class="stack tight">
    <h3>{title}</h3>
    {@render body()}
  </div>
{/if}

<style>
  .folded {
    padding-block: 0.5rem;
  }
  tbody {
    white-space: nowrap;
  }
  .wordy {
    min-width: 18rem;
    white-space: normal;
  }
  .better,
  .worse {
    font-weight: 600;
  }
  .better {
    color: var(--good);
  }
  .worse {
    color: var(--bad);
  }
</style>
