<!-- What a job shows before its work runs, and when it fails. -->
<script lang="ts" generics="Loaded">
  import { formatBytes } from '../../text/units.ts';
  import { inventory } from '../state/inventory.svelte.ts';
  import type { Job } from '../state/job.svelte.ts';
  import Downloads from './Downloads.svelte';

  interface Props {
    job: Job<Loaded>;
    purpose: string;
    /** Whether the work names its own models, so that no others are offered. */
    fixed?: boolean;
  }
  let { job, purpose, fixed = false }: Props = $props();

  const bytes = $derived(job.downloads.reduce((sum, m) => sum + inventory.downloadBytes(m), 0));
  const cpuReason = $derived(inventory.device.gpu ? '' : inventory.device.why);
  const tight = $derived(job.freeBytes < bytes);
  const writes = $derived(job.needs.models().some(({ role }) => role === 'chat'));
  const tooHeavy = $derived(job.failure?.kind === 'device' || job.failure?.kind === 'download');
  const lighter = $derived(writes && tooHeavy && !fixed ? inventory.lighter : null);
  const judge = $derived(job.needs.judge?.());
  const several = $derived(job.needs.models().length > 1);

  function goLighter(): void {
    if (lighter) inventory.choose({ chat: lighter.chat.id, verifier: lighter.verifier.id });
    job.retry();
  }
</script>

{#if job.phase === 'consent'}
  <section class="card stack" aria-labelledby="consent">
    <h2 id="consent" tabindex="-1" {@attach (heading) => heading.focus()}>
      A one-time download of about <span>{formatBytes(bytes)}</span>
    </h2>
    <p class="soft">
      {several ? 'The models run' : 'The model runs'} in this browser, which keeps {several
        ? 'them'
        : 'it'} for your next visit.
    </p>
    <Downloads models={job.downloads} loading={false} {judge} />
    {#if cpuReason && job.downloads.some(({ role }) => role === 'chat')}
      <p class="small soft">
        {cpuReason} A small model will run on the processor instead: slower, and more often wrong.
      </p>
    {/if}
    {#if tight}
      <p class="small tight" role="alert">
        This browser has room for only {formatBytes(job.freeBytes)}. Free some space, leave any
        private window, or choose smaller models.
      </p>
    {/if}
    <div class="row">
      <button class={{ primary: !tight }} onclick={() => job.agree()}>
        Download and {purpose}{tight ? ' anyway' : ''}
      </button>
      <button onclick={() => job.stop()}>Not now</button>
      {#if !fixed}<a class="small" href="#/models">Choose other models</a>{/if}
    </div>
  </section>
{:else if job.phase === 'loading'}
  <section class="card stack loading">
    <h2>Getting the {several ? 'models' : 'model'} ready</h2>
    <Downloads models={job.needs.models().toReversed()} loading {judge} />
  </section>
{:else if job.failure}
  <section class="card stack failure" role="alert">
    <p>{job.failure.message}</p>
    {#if job.failure.kind !== 'input'}
      <div class="row">
        <button onclick={() => job.retry()}>Try again</button>
        {#if lighter}<button onclick={goLighter}>Switch to {lighter.chat.name}</button>{/if}
      </div>
    {/if}
  </section>
{/if}

<style>
  h2 {
    outline: none;
  }
  h2 span {
    white-space: nowrap;
  }
  a {
    margin-inline-start: 0.5rem;
  }
  .tight {
    color: var(--doubt);
    font-weight: 600;
  }
  .failure {
    background: var(--bad-wash);
    border-color: var(--bad);
  }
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
