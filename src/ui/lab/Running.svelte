<!-- How far the running experiment has got, and Pause. -->
<script lang="ts">
  import { count, formatDuration } from '../../core/text/units.ts';
  import { useState } from '../session/session.ts';
  import Downloads from '../shared/Downloads.svelte';
  import { LabRuns } from './runs.svelte.ts';

  const lab = useState(LabRuns);
  const { job, running } = $derived(lab);
</script>

{#if running}
  {const { progress, place } = $derived(running)}
  <section class="card stack" aria-labelledby="running">
    <div class="row spread">
      <h2 id="running" class="working">Running{place && ` experiment ${place}`}</h2>
      <button disabled={job.stopping} onclick={() => job.stop()}>Pause</button>
    </div>
    {#if progress}
      {const { done, failed, total, msLeft } = $derived(progress)}
      <progress aria-label="Runs finished" value={done + failed} max={total}></progress>
      <p class="small soft">
        {done} of {count(total, 'run')}{failed ? `, and ${failed} failed` : ''}.
        {msLeft ? `About ${formatDuration(msLeft)} left.` : ''} Each is saved as it finishes.
      </p>
    {:else}
      <Downloads models={job.models.toReversed()} loading judge={job.judge} />
    {/if}
  </section>
{:else if job.phase === 'loading'}
  <div><button disabled={job.stopping} onclick={() => job.stop()}>Stop</button></div>
{/if}
