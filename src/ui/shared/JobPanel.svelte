<!-- What a job shows before its work runs, while a server keeps it waiting, and when it fails. -->
<script lang="ts">
  import type { ModelJob } from '../session/job.svelte.ts';
  import { useSession } from '../session/session.ts';
  import Consent from './Consent.svelte';
  import Downloads from './Downloads.svelte';
  import Failure from './Failure.svelte';

  interface Props {
    job: ModelJob;
    purpose: string;
    /** Whether the work names its own models, so that no others are offered. */
    fixed?: boolean;
  }
  let { job, purpose, fixed = false }: Props = $props();

  const { loaded } = useSession();
  const models = $derived(job.models);
</script>

{#if job.notice}<p class="caveat" role="status">{job.notice}</p>{/if}
{#if job.active && loaded.writer.silent > 0}
  <p class="caveat" role="status">
    The server has not answered yet. It may be loading its model, or be busy. You can keep waiting,
    or stop and look at its address under <a href="#/models">Models</a>.
  </p>
{/if}
{#if job.phase === 'consent'}
  <Consent {job} {purpose} {fixed} />
{:else if job.phase === 'loading'}
  <section class="card stack loading">
    <h2>Getting the {models.length > 1 ? 'models' : 'model'} ready</h2>
    <Downloads models={models.toReversed()} loading judge={job.judge} />
  </section>
{:else if job.failure}
  <Failure {job} failure={job.failure} {fixed} />
{/if}

<style>
  /* Models that are already loaded pass through this state in a few milliseconds. */
  .loading {
    animation: appear 0s 0.2s backwards;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
