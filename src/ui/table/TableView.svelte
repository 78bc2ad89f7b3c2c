<!-- One table of answers: how far it has got, the ways to go on, change or export it, and its cells. -->
<script lang="ts">
  import { gridOf } from '../../answer/table/table.ts';
  import { NOT_STATED, tableAsCsv, tableAsHtml } from '../../answer/table/write.ts';
  import { count } from '../../core/text/units.ts';
  import type { WholeTable } from '../../library/tables.ts';
  import { download, safeName } from '../../platform/browser/files.ts';
  import { useSession, useState } from '../session/session.ts';
  import JobPanel from '../shared/JobPanel.svelte';
  import Grid from './Grid.svelte';
  import TableForm from './TableForm.svelte';
  import { Tabling } from './tabling.svelte.ts';

  let { stored }: { stored: WholeTable } = $props();

  const { loaded, library } = useSession();
  const tabling = useState(Tabling);
  const { job } = tabling;
  const inHand = $derived(tabling.table?.id === stored.id);
  const table = $derived(inHand ? tabling.table! : stored);
  const cells = $derived(gridOf(table).flat());
  const done = $derived(cells.filter(Boolean).length);
  const title = $derived(`Answers from ${table.collection.name}`);
  const isGone = $derived(library.loaded && !library.find(table.collection.id));
  let changing: boolean = $state(false);

  function change(): void {
    [tabling.typed, changing] = [table.questions.join('\n'), !changing];
  }
</script>

<div class="row spread">
  <div class="row small grow">
    <p role="status">
      {done.toLocaleString('en')} of {count(cells.length, 'cell')} from {table.collection.name}
    </p>
    {#if done < cells.length}<progress aria-label="Cells filled" max={cells.length} value={done}
      ></progress>{/if}
    {#if inHand && job.active}
      <button disabled={job.stopping} onclick={() => job.stop()}>Stop</button>
    {:else if !isGone}
      {#if done < cells.length && job.phase === 'idle'}
        <button class="primary" disabled={loaded.busy} onclick={() => tabling.fill(table)}>
          Resume
        </button>
      {/if}
      <button aria-expanded={changing} onclick={change}>Change</button>
    {/if}
  </div>
  <div class="row small">
    <button onclick={() => download(`${safeName(title)}.csv`, 'text/csv', [tableAsCsv(table)])}>
      Export CSV
    </button>
    <button
      onclick={() => download(`${safeName(title)}.html`, 'text/html', [tableAsHtml(table, title)])}
    >
      Export HTML
    </button>
  </div>
</div>
{#if isGone}<p class="small caveat">
    Its collection has been deleted, so it cannot be filled further.
  </p>{/if}
{#if changing}<TableForm over={table} onbegun={() => (changing = false)} />{/if}
{#if inHand}<JobPanel {job} purpose="fill the table" />{/if}
<Grid {table} current={inHand ? tabling.current : undefined} />
<p class="small soft">
  “{NOT_STATED}” means that the document’s passages closest to the question gave no answer.
</p>

<style>
  progress {
    width: 8rem;
  }
</style>
