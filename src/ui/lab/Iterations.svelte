<!-- A reasoning run: the problem, then each feedback and the answer that followed it. -->
<script lang="ts">
  import type { Reasoning } from '../../lab/entries.ts';

  let { run }: { run: Reasoning } = $props();
</script>

<div class="beside" data-run="recorded">
  <ol class="plain stack">
    {#each run.iterations as { feedback, reply, answer, outcome, truncated }, i (i)}
      <li class="card stack">
        <div class="row spread">
          <h3 class="eyebrow">{i ? `Iteration ${i}` : 'Draft'}</h3>
          <p class="small {{ right: 'good', wrong: 'bad', unreadable: 'soft' }[outcome]}">
            {answer === null ? 'No answer could be read' : `${answer} is ${outcome}`}
          </p>
        </div>
        {#if feedback !== null}<p class="small soft lines">Feedback: {feedback}</p>{/if}
        <p class="lines">{reply}</p>
        {#if truncated}<p class="small caveat">Cut off at the length limit.</p>{/if}
      </li>
    {/each}
  </ol>
  <div class="stack">
    <h3 class="eyebrow">Problem</h3>
    <p class="lines">{run.question}</p>
    <p class="small soft">
      Expected: {run.expected}. Temperatures for draft, feedback and refinement: {run.temperatures.join(
        ', ',
      )}.
    </p>
  </div>
</div>

<style>
  .row p {
    font-weight: 600;
  }
</style>
