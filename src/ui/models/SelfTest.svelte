<!-- Downloads the chosen models if need be, and tries them. -->
<script lang="ts" module>
  import { selfTest, type Outcome } from '../../models/self-test.ts';
  import { Job } from '../state/job.svelte.ts';

  // Outside the component, so that a test goes on while the visitor is in another place.
  const job = new Job(engine.forAnswers());
  const outcomes: Outcome[] = $state([]);

  function start(): void {
    void job.start(async ({ model, verifier }, signal) => {
      outcomes.length = 0;
      for await (const outcome of selfTest(model, verifier, signal)) outcomes.push(outcome);
    });
  }
</script>

<script lang="ts">
  import JobPanel from '../shared/JobPanel.svelte';
  import { engine } from '../state/engine.svelte.ts';
</script>

<section class="stack" aria-labelledby="self-test">
  <h2 id="self-test">Self-test</h2>
  <p class="soft">Downloads the chosen models if need be, and tries them on this device.</p>
  <div class="row">
    <button disabled={engine.busy} onclick={start}>Run the self-test</button>
    {#if job.active}<button disabled={job.stopping} onclick={() => job.stop()}>Stop</button>{/if}
  </div>
  <JobPanel {job} purpose="test" />
  <div class="stack small" role="status">
    {#each outcomes as { name, passed, detail } (name)}
      <p><strong class={{ passed }}>{name} {passed ? 'passed' : 'failed'}.</strong> {detail}</p>
    {/each}
    {#if job.phase === 'running'}<p class="soft">Testing…</p>{/if}
  </div>
</section>

<style>
  strong {
    color: var(--bad);
  }
  .passed {
    color: var(--good);
  }
</style>
