<!-- A passage's rows as the table that they came from, with the evidence marked. -->
<script lang="ts">
  import type { Grid } from '../../core/passage.ts';
  import type { Evidence } from '../../core/verify/evidence.ts';

  let { text, table, evidence }: { text: string; table: Grid; evidence: Evidence[] } = $props();

  const rows = $derived(table.rows.filter(({ cells }) => cells.length > 0));
  /** Those that have a value in some row. */
  const used = $derived(
    [...table.columns.keys()].filter((column) =>
      rows.some(({ cells }) => cells.some((cell) => cell.column === column)),
    ),
  );
  const depth = $derived(Math.max(0, ...used.map((column) => table.columns[column]!.length)));
  /** A header that neighbouring columns share is shown once, across them. */
  const headers = $derived(
    Array.from({ length: depth }, (_, level) => {
      const row: { path: string; name: string; columns: number }[] = [];
      for (const names of used.map((column) => table.columns[column]!)) {
        const own = names.slice(0, Math.max(0, names.length - depth + level + 1));
        const path = own.join('\n');
        if (row.at(-1)?.path === path && level < depth - 1) row.at(-1)!.columns++;
        else row.push({ path, name: own.at(-1) ?? '', columns: 1 });
      }
      return row;
    }),
  );
  /** Footnotes follow the last cell of their row. */
  const notes = $derived(
    table.rows
      .map(({ start, end, cells }) =>
        text.slice(cells.at(-1)?.end ?? start, end).replace(/^\.\s*/, ''),
      )
      .filter(Boolean),
  );

  let box: HTMLElement;
  $effect(() => {
    const mark = evidence.length > 0 && box.querySelector('td mark')?.parentElement;
    if (mark) box.scrollLeft = mark.offsetLeft + mark.offsetWidth - box.clientWidth;
  });
</script>

<div class="stack tight cited">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="cells" tabindex="0" bind:this={box}>
    <table>
      <tbody>
        {#each headers as row, level (level)}
          <tr class="head">
            {#each row as { name, columns }, i (i)}
              {#if name}<th scope="col" colspan={columns} dir="auto">{name}</th>{:else}<td
                  colspan={columns}
                ></td>{/if}
            {/each}
          </tr>
        {/each}
        {#each rows as row, i (i)}
          {const group = $derived(row.groups?.join(', '))}
          {#if group && group !== rows[i - 1]?.groups?.join(', ')}
            <tr>
              <td class="group soft" colspan={used.length} dir="auto"><span>{group}</span></td>
            </tr>
          {/if}
          {const own = $derived(
            evidence.filter(({ start, end }) => start < row.end && row.start < end),
          )}
          <tr>
            {#each used as column (column)}
              {const cell = $derived(row.cells.find((one) => one.column === column))}
              {const value = $derived(cell ? text.slice(cell.start, cell.end) : '')}
              {const isLabel = $derived(cell !== undefined && column < table.headerColumns)}
              {const marked = $derived(
                cell &&
                  own.some(
                    ({ cells }) =>
                      !cells || isLabel || cells.some(({ start }) => start === cell.start),
                  ),
              )}
              <svelte:element
                this={isLabel ? 'th' : 'td'}
                scope={isLabel ? 'row' : undefined}
                dir="auto"
                class={{
                  grouped: group && column === 0,
                  figure:
                    !isLabel && value.length < 26 && /^[^\p{L}]+(?: \p{L}+){0,2}$/u.test(value),
                }}
              >
                {#if marked}<mark>{value}</mark>{:else}{value}{/if}
              </svelte:element>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#each notes as note, i (i)}<p class="soft" dir="auto">{note}</p>{/each}
</div>

<style>
  .cited {
    padding-inline: 0.9rem;
  }
  p {
    font-size: 0.8rem;
  }
  .group {
    font-style: italic;
  }
  .group span {
    display: inline-block;
    position: sticky;
    left: 0.5rem;
    max-width: min(22rem, 70vw);
  }
  .cells .grouped {
    padding-inline-start: 1.1rem;
  }
  mark {
    color: inherit;
    background: var(--marker);
    border-radius: 0.15em;
  }
  td mark {
    font-weight: 600;
  }
</style>
