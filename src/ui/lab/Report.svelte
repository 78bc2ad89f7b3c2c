<!-- The report on the chosen experiments: advice first, then each group's tables, charts and items. -->
<script lang="ts">
  import {
    alceExports,
    figureExport,
    reportExports,
    type Export,
    type Study,
  } from '../../lab/report/exports.ts';
  import { referencesIn } from '../../lab/report/groups.ts';
  import { partsOf } from '../../lab/report/layout.ts';
  import { download } from '../../platform/browser/files.ts';
  import { useState } from '../session/session.ts';
  import Advice from './Advice.svelte';
  import { KeptExperiments } from './experiments.svelte.ts';
  import Figure from './Figure.svelte';
  import Items from './Items.svelte';
  import Table from './Table.svelte';

  let { study }: { study: Study } = $props();

  const experiments = useState(KeptExperiments);
  const parts = $derived(partsOf(study.report));
  const references = $derived(referencesIn(study.groups));
  const alce = $derived(alceExports(study));

  function save({ file, type, write }: Export): Promise<void> {
    return experiments.attempt(async () => download(file, type, [await write()]));
  }
</script>

<div class="stack report" data-report>
  {#if study.report.recommendations.length > 0}<Advice leaves={study.report.recommendations} />{/if}

  {#if study.report.strategies.length > 1}
    <label class="row small">
      Compare with
      <select bind:value={() => experiments.against, (name) => experiments.compareWith(name)}>
        <option value={undefined}>The baseline, or else the first</option>
        {#each references as name (name)}<option value={name}>{name}</option>{/each}
      </select>
    </label>
  {/if}

  {#each parts as { title, about, caveats, tables, charts }, g (title)}
    <section class="stack loose" aria-labelledby="part-{g}">
      <div class="stack tight">
        <h2 class="serif" id="part-{g}">{title}</h2>
        <p class="small soft">{about}</p>
        {#each caveats as caveat (caveat)}<p class="small caveat">{caveat}</p>{/each}
      </div>
      {#if tables[0]}<Table table={tables[0]} within={title} />{/if}
      {#if charts.length > 0}
        <div class="columns" style:--column="26rem">
          {#each charts as chart (chart.title)}<Figure
              {chart}
              onsave={() => save(figureExport(chart, title))}
            />{/each}
        </div>
      {/if}
      {#each tables.slice(1).filter(({ detail }) => !detail) as table (table.title)}<Table
          {table}
          within={title}
        />{/each}
      <div class="stack tight">
        {#each tables.filter(({ detail }) => detail) as table (table.title)}<Table
            {table}
            within={title}
          />{/each}
      </div>
      {#if study.groups[g]}<Items
          {study}
          group={study.groups[g]}
          reference={study.report.groups[g]!.reference}
          within={title}
        />{/if}
    </section>
  {/each}

  <section class="stack loose" aria-labelledby="save">
    <h2 class="serif" id="save">Save</h2>
    <div class="stack tight small">
      <div class="row">
        {#each reportExports(study) as file (file.file)}<button onclick={() => save(file)}>
            {file.label}
          </button>{/each}
        <button onclick={() => experiments.attempt(() => experiments.export())}>All runs</button>
      </div>
      <p class="soft">“All runs” opens here again, and in <code>citeloop report</code>.</p>
      {#if alce.length > 0}
        <details>
          <summary class="soft">Answers in ALCE’s format, to score elsewhere</summary>
          <div class="row">
            {#each alce as file (file.file)}<button onclick={() => save(file)}>
                {file.label}
              </button>{/each}
          </div>
        </details>
      {/if}
    </div>
  </section>
</div>

<style>
  .report {
    gap: 2.5rem;
  }
</style>
