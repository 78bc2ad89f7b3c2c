<!-- The cells of a table of answers. Each opens its whole answer, with the passages. -->
<script lang="ts">
  import type { Run } from '../../answer/run.ts';
  import { gridOf, type AnswerTable, type Cell } from '../../answer/table/table.ts';
  import { entryOf, NOT_STATED, wordsOf } from '../../answer/table/write.ts';
  import RunView from '../answer/RunView.svelte';
  import { finished } from '../answer/shown.ts';
  import { showModal } from '../shared/modal.ts';
  import VerdictMark from '../shared/VerdictMark.svelte';

  let { table, current }: { table: AnswerTable; current?: { document: string; question: string } } =
    $props();

  let opened: Cell | undefined = $state.raw();
</script>

{#snippet answer(run: Run)}
  {const entry = $derived(entryOf(run))}
  {#if entry.weakest}
    <p class="lines words" dir="auto">{wordsOf(entry)}</p>
    {#if entry.quotes[0]}<p class="soft quote" dir="auto">{entry.quotes[0]}</p>{/if}
    {#if run.answered === false}<p class="caveat">This may not answer the question.</p>{/if}
  {:else}
    <p class="soft">{NOT_STATED}</p>
  {/if}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="cells" role="region" aria-label="Table of answers" tabindex="0">
  <table>
    <thead>
      <tr class="head">
        <th scope="col">Document</th>
        {#each table.questions as question (question)}<th scope="col" dir="auto">
            {question}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each gridOf(table) as cells, row (row)}
        {const document = $derived(table.documents[row])}
        <tr>
          <th scope="row" dir="auto">{document}</th>
          {#each cells as cell, column (column)}
            {const weakest = $derived(cell && entryOf(cell.run).weakest)}
            <td data-verdict={weakest?.verdict}>
              {#if current && current.document === document && current.question === table.questions[column]}
                <p class="soft working">Answering…</p>
              {:else if cell}
                <div class="stack tight">
                  {@render answer(cell.run)}
                  <div class="row">
                    {#if weakest}<VerdictMark sentence={weakest} />{/if}
                    <button
                      class="quiet slim"
                      aria-label="Passages: {document}, {cell.run.question}"
                      onclick={() => (opened = cell)}
                    >
                      Passages
                    </button>
                  </div>
                </div>
              {:else}
                <span class="unseen">Not asked yet</span>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

{#if opened}
  <dialog aria-labelledby="cell" onclose={() => (opened = undefined)} {@attach showModal}>
    <div class="stack">
      <form class="row spread" method="dialog">
        <div class="grow">
          <h2 class="serif" id="cell" dir="auto">{opened.run.question}</h2>
          <p class="small soft" dir="auto">In {opened.document}</p>
        </div>
        <button>Close</button>
      </form>
      <RunView answer={finished(opened.run)} />
    </div>
  </dialog>
{/if}

<style>
  .cells {
    font-size: 0.9rem;
    background: var(--card);
  }
  .cells :is(th, td) {
    padding: 0.6rem 0.75rem;
    vertical-align: top;
    text-align: start;
  }
  .cells td {
    min-width: min(16rem, 55vw);
  }
  .cells th[scope='row'] {
    width: 11rem;
    overflow-wrap: anywhere;
  }
  .quote {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
    overflow: hidden;
    font-size: 0.8rem;
  }
  dialog {
    width: 72rem;
    padding: clamp(1rem, 3vw, 1.5rem);
    border-radius: 0.75rem;
  }
</style>
