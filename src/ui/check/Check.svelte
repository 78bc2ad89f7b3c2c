<!-- The Check place: a report from anywhere, its sources, and what the verifier makes of it. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { useState } from '../session/session.ts';
  import JobPanel from '../shared/JobPanel.svelte';
  import CheckForm from './CheckForm.svelte';
  import { Checking } from './checking.svelte.ts';
  import Findings from './Findings.svelte';
  import { Form } from './form.svelte.ts';

  const [checking, form] = [useState(Checking), useState(Form)];
  const { job, saved, storage } = $derived(checking);

  onMount(() => {
    const asked = /^#\/check\/(.+)/.exec(location.hash)?.[1];
    // The next check is another one, and a reload must not bring this one back.
    if (asked) history.replaceState(null, '', '#/check');
    void checking.open(asked ?? form.shown, asked !== undefined);
  });
</script>

<div class="stack loose">
  <div class="stack">
    <h1>Check an answer from anywhere</h1>
    <p class="soft">
      Bring a chatbot’s report, or your own, with its sources. Each claim gets a verdict, its
      evidence, and a better citation where there is one.
    </p>
  </div>
  <CheckForm />
  <JobPanel {job} purpose="check" />
  {#if storage}<p class="small caveat" role="status">{storage}</p>{/if}
  {#if saved}{#key saved.id}<Findings report={saved.report} />{/key}{/if}
</div>

<style>
  h1 + p {
    max-width: 46rem;
  }
</style>
