<!-- The Lab place: set up a study, watch it run, and read the report. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { useState } from '../session/session.ts';
  import JobPanel from '../shared/JobPanel.svelte';
  import Experiments from './Experiments.svelte';
  import { KeptExperiments } from './experiments.svelte.ts';
  import { StudyChoices } from './form.svelte.ts';
  import Report from './Report.svelte';
  import Running from './Running.svelte';
  import { LabRuns } from './runs.svelte.ts';
  import StudyForm from './StudyForm.svelte';

  const experiments = useState(KeptExperiments);
  const lab = useState(LabRuns);
  const form = useState(StudyChoices);

  onMount(() => void experiments.attempt(() => experiments.refresh()));

  const { all, study } = $derived(experiments);
  const { wanted } = $derived(form);
  const editing = $derived(lab.job.phase !== 'running' && (wanted || all?.length === 0));

  $effect(() => {
    if (lab.running) form.wanted = false;
  });
</script>

<div class="stack loose">
  <div class="row spread top">
    <div class="stack">
      <h1>Which strategy should you deploy?</h1>
      <p class="soft">
        Run strategies on the same questions, from the same drafts. A separate model scores the
        answers, and the report names a winner only when the evidence is enough.
      </p>
    </div>
    {#if all?.length && lab.job.phase !== 'running'}
      <button
        class={{ primary: !wanted }}
        aria-expanded={wanted}
        onclick={() => (form.wanted = !wanted)}
      >
        {wanted ? 'Hide the form' : 'New experiment'}
      </button>
    {/if}
  </div>
  {#if editing}<StudyForm />{/if}
  <JobPanel job={lab.job} purpose="run" fixed />
  <Running />
  {#if all}<Experiments {all} />{/if}
  {#if study}<Report {study} />{/if}
</div>

<style>
  .top {
    align-items: end;
    gap: 1rem;
  }
  .top > div {
    max-width: 46rem;
  }
</style>
