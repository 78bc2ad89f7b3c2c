<!-- One block of a document. A table shows which of its cells were taken for headers. -->
<script lang="ts">
  import { countColumns, type Block, type Table, type Words } from '../../core/documents/blocks.ts';

  let { block }: { block: Block } = $props();

  const AT_A_TIME = 100;
  let shown: number = $state(AT_A_TIME);

  /** The cells of the first rows, without those that a merged one covers. */
  function cellsOf({
    rows,
    merges,
  }: Table): { text: string; column: number; rows: number; columns: number }[][] {
    const near = merges.filter(({ row }) => row < shown);
    const width = countColumns(rows);
    return rows.slice(0, shown).map((texts, row) =>
      Array.from({ length: width }, (_, column) => column).flatMap((column) => {
        const merge = near.find(
          (one) =>
            row >= one.row &&
            row < one.row + one.rows &&
            column >= one.column &&
            column < one.column + one.columns,
        );
        if (merge && (merge.row !== row || merge.column !== column)) return [];
        return {
          text: texts[column] ?? '',
          column,
          rows: merge?.rows ?? 1,
          columns: merge?.columns ?? 1,
        };
      }),
    );
  }
</script>

{#snippet words({ text, notes = [] }: Words)}
  {#each notes as note, i (i)}
    {text.slice(notes[i - 1]?.at, note.at)} <span class="small soft">(Note: {note.text})</span>
  {/each}{text.slice(notes.at(-1)?.at)}
{/snippet}

{#if block.kind === 'heading'}
  <h3 class={{ top: block.level <= 1 }} dir="auto">{block.text}</h3>
{:else if block.kind === 'paragraph'}
  <p class="text" dir="auto">{@render words(block)}</p>
{:else if block.kind === 'list'}
  <ul class="plain text">
    {#each block.items.slice(0, shown) as item (item)}
      <li dir="auto" style:margin-inline-start="{1.5 * item.depth}rem">
        <span class="soft">{item.marker ?? '•'}</span>
        <span>{@render words(item)}</span>
      </li>
    {/each}
  </ul>
{:else if block.kind === 'note'}
  <p class="note small" dir="auto"><strong>{block.label}:</strong> {block.text}</p>
{:else if block.kind === 'record'}
  <p class="text lines" dir="auto"><strong>{block.title || block.id}</strong> {block.text}</p>
  {#if block.origin}<p class="small soft">{block.origin}</p>{/if}
{:else}
  {const table = $derived(block)}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="cells" tabindex="0">
    <table>
      {#if table.caption}<caption>{table.caption}</caption>{/if}
      <tbody>
        {#each cellsOf(table) as cells, row (row)}
          {const isHeader = $derived(row < table.headerRows)}
          {const depth = $derived(
            table.groups.filter((group) => group.row < row && row < group.end).length,
          )}
          <tr class={{ head: isHeader, group: table.groups.some((group) => group.row === row) }}>
            {#each cells as { text, column, rows, columns } (column)}
              <svelte:element
                this={text && (isHeader || column < table.headerColumns) ? 'th' : 'td'}
                scope={!text
                  ? undefined
                  : isHeader
                    ? 'col'
                    : column < table.headerColumns
                      ? 'row'
                      : undefined}
                rowspan={rows}
                colspan={columns}
                dir="auto"
                class={{ figure: column > 0 && /^[^\p{L}]+$/u.test(text) }}
                style:padding-inline-start={column === 0 ? `${0.5 + depth}rem` : undefined}
              >
                {text}
              </svelte:element>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#each table.notes.slice(0, shown) as note (note)}
    <p class="small soft" dir="auto">
      Note on {table.rows[note.row]?.[0] || 'the headers'}: {note.text}
    </p>
  {/each}
{/if}
{#if (block.kind === 'table' ? block.rows : block.kind === 'list' ? block.items : []).length > shown}
  <div>
    <button class="small quiet slim" onclick={() => (shown += 10 * AT_A_TIME)}>
      Show more rows
    </button>
  </div>
{/if}

<style>
  .text {
    max-width: 44rem;
    font: 1rem / 1.55 var(--serif);
  }
  h3 {
    margin-top: 0.25rem;
  }
  .top {
    font-size: 1.2rem;
  }
  li {
    display: flex;
    gap: 0.5rem;
  }
  li > :first-child {
    flex: none;
  }
  .group th {
    font-style: italic;
  }
</style>
