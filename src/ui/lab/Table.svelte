<!-- One table of a report. An interval is set lighter than its figure, and a firm verdict stands out. -->
<script lang="ts">
  import { NO_EVIDENCE } from '../../lab/report/compare.ts';
  import type { Table } from '../../lab/report/layout.ts';
  import Scroller from './Scroller.svelte';
  import Terms from './Terms.svelte';

  let { table, within }: { table: Table; within: string } = $props();

  const { title, note, head, rows, words, detail, terms = [] } = $derived(table);
  const plainOf = (text: string): string | undefined =>
    terms.find(({ name }) => name === text)?.plain;
</script>

<!-- A long name may break after each colon. -->
{#snippet name(text: string)}
  {#each text.split(/(?<=:)/) as part, i (i)}{part}<wbr />{/each}
{/snippet}

{#snippet body()}
  <Scroller label="{title}: {within}">
    <thead>
      <tr>
        {#each head as text, c (c)}<th
            scope="col"
            data-plain={plainOf(text)}
            class={{ figure: !words.includes(c) }}
          >
            {text}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as cells, r (r)}
        <tr>
          {#each cells as text, c (c)}
            {#if c === 0}
              <th scope="row" data-plain={plainOf(text)}>{@render name(text)}</th>
            {:else if words.includes(c)}
              <td
                class={[
                  head[c] === 'Verdict' && (text === NO_EVIDENCE ? 'soft' : text),
                  { wordy: /^(?:Cause|Sentence|Differs in)$/.test(head[c]!) },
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
  {#if terms.length > 0}<Terms {terms} />{/if}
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
  [data-plain]::after {
    content: attr(data-plain);
    display: block;
    color: var(--soft);
    font-size: 0.75rem;
    font-weight: 400;
  }
  tbody th {
    white-space: normal;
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
