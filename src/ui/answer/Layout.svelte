<!-- An answer's sentences in their places: as prose, as the items of a list, or in the cells of a table. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { layOut, type CitedSentence } from '../../core/text/layout.ts';

  let { sentences, one }: { sentences: CitedSentence[]; one: Snippet<[at: number]> } = $props();
</script>

{#each layOut(sentences) as part, i (i)}
  {#if 'rows' in part}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="cells" role="region" aria-label="Table in the answer" tabindex="0">
      <table>
        <thead>
          <tr class="head">
            {#each part.head as name, column (column)}<th scope="col">{name}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each part.rows as { label, cells }, row (row)}
            <tr>
              <th scope="row">{label}</th>
              {#each cells as at, column (column)}<td>
                  {#if at !== undefined}{@render one(at)}{/if}
                </td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {:else}
    {const place = $derived(sentences[part.at]!.place)}
    <div
      class={{ item: place }}
      style:--depth={place?.kind === 'item' ? Math.min(place.depth, 4) : undefined}
    >
      {@render one(part.at)}
    </div>
  {/if}
{/each}

<style>
  .item {
    display: list-item;
    margin-inline-start: calc(1.1em * (1 + var(--depth)));
  }
  .cells {
    font: 0.95rem / 1.5 var(--sans);
  }
  td,
  th {
    vertical-align: baseline;
  }
</style>
