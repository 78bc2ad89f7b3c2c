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
          <p class="small {outcome}">
            {answer === null ? 'No answer could be read' : `${answer} is ${outcome}`}
          </p>
        </div>
        {#if feedback !== null}<p class="small soft text">Feedback: {feedback}</p>{/if}
        <p class="text">{reply}</p>
        {#if truncated}<p class="small caveat">Cut off at the length limit.</p>{/if}
      </li>
    {/each}
  </ol>
  <div class="stack">
    <h3 class="eyebrow">Problem</h3>
    <p class="text">{run.question}</p>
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
  .text {
    white-space: pre-line;
  }
  .right {
    color: var(--good);
  }
  .wrong {
    color: var(--bad);
  }
  .unreadable {
    color: var(--doubt);
  }
</style>
