<!-- The Check place: an answer from anywhere, its sources, and what the verifier makes of it. -->
<script lang="ts">
  import { useState } from '../session/session.ts';
  import JobPanel from '../shared/JobPanel.svelte';
  import CheckForm from './CheckForm.svelte';
  import { Checking } from './checking.svelte.ts';
  import Findings from './Findings.svelte';

  const checking = useState(Checking);
  const { job, result } = $derived(checking);
</script>

<div class="stack loose">
  <div class="stack">
    <h1>Check an answer from anywhere</h1>
    <p class="soft">
      Paste a chatbot’s answer, or your own, with the text of its sources. Each sentence gets a
      verdict, its evidence, and better citations where there are any.
    </p>
  </div>
  <CheckForm />
  <JobPanel {job} purpose="check" />
  {#if result}<Findings {result} />{/if}
</div>

<style>
  h1 + p {
    max-width: 46rem;
  }
</style>
