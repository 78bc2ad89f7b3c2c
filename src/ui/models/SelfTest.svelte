<!-- Downloads the chosen models if need be, and tries them. -->
<script lang="ts">
  import { useSession, useState } from '../session/session.ts';
  import CopyButton from '../shared/CopyButton.svelte';
  import JobPanel from '../shared/JobPanel.svelte';
  import { SelfTesting } from './self-testing.svelte.ts';

  const { loaded } = useSession();
  const selfTesting = useState(SelfTesting);
  const { job, outcomes, report } = $derived(selfTesting);
</script>

<section class="stack" aria-labelledby="self-test">
  <h2 id="self-test">Self-test</h2>
  <p class="small soft">Downloads the chosen models if need be, and tries them on this device.</p>
  <div class="row">
    <button disabled={loaded.busy} onclick={() => selfTesting.start()}>Run the self-test</button>
    {#if job.active}<button disabled={job.stopping} onclick={() => job.stop()}>Stop</button>{/if}
    <label class="small soft">
      <input
        type="checkbox"
        disabled={job.phase !== 'idle'}
        bind:checked={selfTesting.attributes}
      /> Include attribution
    </label>
  </div>
  <JobPanel {job} purpose="test" />
  <div class="stack small" role="status">
    {#each outcomes as { name, passed, detail } (name)}
      <p>
        <strong class={passed ? 'good' : 'bad'}>{name} {passed ? 'passed' : 'failed'}.</strong>
        {detail}
      </p>
    {/each}
    {#if job.phase === 'running'}<p class="soft working">Testing…</p>{/if}
  </div>
  {#if report}
    <details class="small">
      <summary class="soft">A report to paste into a bug</summary>
      <pre class="card">{report}</pre>
    </details>
    <div class="row small"><CopyButton text={report} label="Copy the report" /></div>
  {/if}
</section>

<style>
  label {
    margin-inline-start: 0.5rem;
  }
  pre {
    margin: 0.5rem 0 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
