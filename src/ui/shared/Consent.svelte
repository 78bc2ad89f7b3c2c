<!-- Asks before a job downloads anything, and says what the download is and what it replaces. -->
<script lang="ts">
  import { formatBytes } from '../../core/text/units.ts';
  import { buildsInTab } from '../../models/browser/origin.ts';
  import type { ModelJob } from '../session/job.svelte.ts';
  import { useSession } from '../session/session.ts';
  import Downloads from './Downloads.svelte';
  import { namesOf } from './words.ts';

  let { job, purpose, fixed }: { job: ModelJob; purpose: string; fixed: boolean } = $props();

  const { inventory } = useSession();

  const sum = (sizes: number[]): number => sizes.reduce((a, b) => a + b, 0);
  const bytes = $derived(sum(job.downloads.map((model) => inventory.downloadBytes(model))));
  const built = $derived(
    job.downloads.filter((model) => buildsInTab(model, inventory.origin(model))),
  );
  const keptBytes = $derived(sum(job.downloads.map((model) => inventory.keptBytes(model))));
  const outdated = $derived(
    job.downloads.filter(({ id }) => inventory.supply.stored[id]?.outdated),
  );
  const cpuReason = $derived(inventory.device.gpu || job.notice ? '' : inventory.device.why);
  const several = $derived(job.downloads.length > 1);
</script>

<section class="card stack" aria-labelledby="consent">
  <h2 id="consent" tabindex="-1" {@attach (heading) => heading.focus()}>
    A one-time download of about <span>{formatBytes(bytes)}</span>
  </h2>
  <p class="soft">
    {#if built.length > 0}
      This browser makes {several ? 'the models' : 'the model'} ready to run, and keeps {formatBytes(
        keptBytes,
      )} for your next visit.
    {:else}
      {several ? 'The models run' : 'The model runs'} in this browser, which keeps {several
        ? 'them'
        : 'it'} for your next visit.
    {/if}
  </p>
  {#if outdated.length > 0}
    <p class="small caveat">
      This replaces the older copy of {namesOf(outdated)} that this browser has. That file was never tested,
      and its scores may be wrong.
    </p>
  {/if}
  {#if job.freeBytes < Math.max(bytes, keptBytes)}
    <p class="small caveat">
      This browser has room for only {formatBytes(job.freeBytes)}, as in a private window. What does
      not fit is held in memory, and lasts only for this visit.
    </p>
  {/if}
  <div class="row">
    <button class="primary" onclick={() => job.agree()}>Download and {purpose}</button>
    <button onclick={() => job.stop()}>Not now</button>
    {#if !fixed}<a class="small action" href="#/models">Choose other models</a>{/if}
  </div>
  <Downloads models={job.downloads} loading={false} judge={job.judge} />
  {#if cpuReason && job.downloads.some(({ role }) => role === 'chat')}
    <p class="small soft">
      {cpuReason} A small model will run on the processor instead: slower, and more often wrong.
    </p>
  {/if}
</section>

<style>
  h2 span {
    white-space: nowrap;
  }
</style>
