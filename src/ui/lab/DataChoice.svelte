<!-- The data sets to run on: bundled ones, and a benchmark's file or one's own. -->
<script lang="ts">
  import { messageOf } from '../../core/errors.ts';
  import { count } from '../../core/text/units.ts';
  import { describeColumns, type Mapping } from '../../lab/datasets/columns.ts';
  import { BENCHMARKS, BUNDLED } from '../../lab/datasets/sources.ts';
  import { taskOf } from '../../lab/experiment.ts';
  import { needsCollection } from '../../lab/needs.ts';
  import { useSession, useState } from '../session/session.ts';
  import Choice from '../shared/Choice.svelte';
  import CollectionChoice from '../shared/CollectionChoice.svelte';
  import FileButton from '../shared/FileButton.svelte';
  import ColumnChoice from './ColumnChoice.svelte';
  import { OWN_FILE, StudyChoices } from './form.svelte.ts';

  const { library } = useSession();
  const form = useState(StudyChoices);

  let reading: boolean = $state(false);
  let problem: string = $state('');

  const options = $derived.by(() => {
    const bundled = Object.entries(BUNDLED)
      .filter(([id]) => (id === 'graphs') === form.reasoning)
      .map(([id, detail]) => ({ id, name: id, detail }));
    const own = form.file?.dataset;
    if (!own || (taskOf(own) === 'reasoning') !== form.reasoning) return bundled;
    const searched = needsCollection(own.items)
      ? ` ${library.chosen?.name ?? 'The bundled collection'} will be searched for passages.`
      : '';
    const detail = [
      `${count(own.items.length, 'item')}, read as ${own.kind}.${searched}`,
      ...(own.columns ? [describeColumns(own.columns)] : []),
      ...own.notes,
    ].join(' ');
    return [...bundled, { id: OWN_FILE, name: own.name, detail }];
  });

  function toggle(id: string): void {
    form.data = form.data.includes(id)
      ? form.data.filter((other) => other !== id)
      : [...form.data, id];
  }

  async function open([file]: File[], columns?: Mapping): Promise<void> {
    [reading, problem] = [true, ''];
    await form.open(file!, columns).catch((error: unknown) => (problem = messageOf(error)));
    reading = false;
  }
</script>

<fieldset class="stack">
  <legend class="eyebrow">Data</legend>
  {#each options as { id, name, detail } (id)}
    <Choice
      group="data"
      several
      {name}
      {detail}
      chosen={form.data.includes(id)}
      onchoose={() => toggle(id)}
    />
  {/each}
  {#if form.data.includes(OWN_FILE) && needsCollection(form.file?.dataset?.items ?? [])}
    <CollectionChoice label="Search" />
  {/if}
  <div class="row small">
    <FileButton label="Open a data file" onpick={open} />
    <span class={['soft', { working: reading }]} role="status">{reading ? 'Reading…' : ''}</span>
  </div>
  {#if problem}<p class="small problem" role="alert">{problem}</p>{/if}
  {#if form.file && form.file.names.length > 0}
    <ColumnChoice file={form.file} onchange={(columns) => open([form.file!.blob], columns)} />
  {/if}
  <details class="small">
    <summary class="soft">Which files, and where to get them</summary>
    <ul class="plain stack tight">
      <li>
        <strong>Your own:</strong> CSV or JSON Lines with a <code>question</code>, and if you like
        an
        <code>answer</code> and a <code>passage</code>. Files from Ragas and DeepEval are read too.
        It stays on this device.
      </li>
      {#each BENCHMARKS as { name, address, file, licence } (name)}
        <li>
          <a href={address} rel="external noreferrer" target="_blank">{name}</a>: {file}.
          <span class="soft">Licence: {licence}.</span>
        </li>
      {/each}
    </ul>
  </details>
</fieldset>

<style>
  ul {
    padding-top: 0.5rem;
  }
</style>
