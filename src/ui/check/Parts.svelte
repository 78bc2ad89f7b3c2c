<!-- A report's headings, lists and tables, with each claim marked where it stands. -->
<script lang="ts">
  import type { Claim, Part } from '../../core/report/model.ts';
  import { widthOf } from '../../core/report/write/pieces.ts';
  import ClaimRow from './ClaimRow.svelte';
  import ClaimText from './ClaimText.svelte';
  import Parts from './Parts.svelte';
  import Words from './Words.svelte';

  interface Props {
    parts: readonly Part[];
    claims: readonly Claim[];
    /** The position of the claim whose evidence is on show. */
    shown?: number;
  }
  let { parts, claims, shown }: Props = $props();

  /** Svelte drops a plain one at the end of a block. */
  const SPACE = ' ';
</script>

{#each parts as part, i (i)}
  {#if part.kind === 'heading'}
    <!-- A report's own levels may skip, and are shown by size alone. -->
    <h3 class="level-{Math.min(part.level, 4)}" dir="auto"><Words pieces={part.pieces} /></h3>
  {:else if part.kind === 'paragraph'}
    <p dir="auto">
      {#each part.stretches as { claim: index, pieces }, at (at)}
        {#if index !== undefined && claims[index]}
          <ClaimText claim={claims[index]} {index} {pieces} isShown={shown === index} />
        {:else}
          <span class="soft"><Words {pieces} /></span>
        {/if}{SPACE}
      {/each}
    </p>
  {:else if part.kind === 'list'}
    <svelte:element
      this={part.items[0]?.number === undefined ? 'ul' : 'ol'}
      class="list"
      dir="auto"
    >
      {#each part.items as item, at (at)}
        <li value={item.number}><Parts parts={item.parts} {claims} {shown} /></li>
      {/each}
    </svelte:element>
  {:else if part.kind === 'quote'}
    <blockquote><Parts parts={part.parts} {claims} {shown} /></blockquote>
  {:else if part.kind === 'table'}
    {const width = $derived(widthOf(part))}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="cells" tabindex="0">
      <table>
        <thead>
          <tr class="head">
            {#each { length: width }, column (column)}
              <svelte:element this={part.head[column]?.length ? 'th' : 'td'} dir="auto">
                <Words pieces={part.head[column] ?? []} />
              </svelte:element>
            {/each}
            <th class="verdict">Verdict</th>
          </tr>
        </thead>
        <tbody>
          {#each part.rows as { claim, cells }, at (at)}
            {const index = $derived(claim ?? -1)}
            <ClaimRow claim={claims[index]} {index} {cells} {width} isShown={shown === index} />
          {/each}
        </tbody>
      </table>
    </div>
  {:else if part.kind === 'reference'}
    <p class="soft reference" dir="auto">
      {part.label && `[${part.label}] `}<Words pieces={part.pieces} />
    </p>
  {:else if part.kind === 'code'}
    <pre class="note">{part.text}</pre>
  {:else}
    <hr />
  {/if}
{/each}

<style>
  :is(p, .list, blockquote, .cells, pre):not(:first-child) {
    margin-top: 0.7em;
  }
  :global(li) > :is(p, .list):not(:first-child),
  li + li {
    margin-top: 0.2em;
  }
  h3 {
    margin-top: 1.2em;
    line-height: 1.3;
  }
  h3:first-child {
    margin-top: 0;
  }
  .level-1 {
    font-size: 1.5em;
  }
  .level-2 {
    font-size: 1.25em;
  }
  .level-3 {
    font-size: 1.1em;
  }
  .list {
    padding-inline-start: 1.4em;
  }
  .cells {
    font: 0.875rem / 1.45 var(--sans);
  }
  .cells .head > * {
    text-align: start;
  }
  .verdict {
    position: sticky;
    right: -1px;
    width: 1%;
    box-shadow: -1px 0 var(--line);
  }
  p.reference:not(:first-child) {
    margin-top: 0.3em;
    font: 0.875rem / 1.5 var(--sans);
  }
  pre {
    margin: 0;
    font-size: 0.8rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  hr {
    margin-block: 1.2em;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
