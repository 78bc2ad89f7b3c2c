<!-- The place for a table of answers: a form for a new one, or one that the address names. -->
<script lang="ts">
  import { messageOf } from '../../core/errors.ts';
  import { useState } from '../session/session.ts';
  import { TABLE_ADDRESS } from '../shared/words.ts';
  import TableForm from './TableForm.svelte';
  import TableView from './TableView.svelte';
  import { Tabling } from './tabling.svelte.ts';

  const tabling = useState(Tabling);
  const id = location.hash.slice(TABLE_ADDRESS.length + 1);
  const opening = id ? tabling.open(id) : undefined;
</script>

<div class="stack">
  <h1>Table of answers</h1>
  {#if opening}
    {#await opening then stored}
      <TableView {stored} />
    {:catch error}
      <p class="problem" role="alert">{messageOf(error)}</p>
    {/await}
    <p><a class="small action" href={TABLE_ADDRESS}>Begin another table</a></p>
  {:else}
    <p class="soft">
      Ask the same questions of each document: a row for each document, and a column for each
      question. Every cell is checked. Tables are kept in the <a href="#/library">Library</a>.
    </p>
    {#if tabling.job.active}
      <p class="caveat">
        <a href="{TABLE_ADDRESS}/{tabling.table!.id}">A table is being filled.</a>
      </p>
    {/if}
    <TableForm />
  {/if}
</div>
