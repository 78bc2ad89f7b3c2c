<!-- Why a job failed, and the ways on. After a model has proved too large, a smaller one comes first. -->
<script lang="ts">
  import type { Problem } from '../../core/errors.ts';
  import type { ChatModel } from '../../models/catalogue.ts';
  import type { ModelJob } from '../session/job.svelte.ts';
  import { useSession } from '../session/session.ts';

  let { job, failure, fixed }: { job: ModelJob; failure: Problem; fixed: boolean } = $props();

  const { device, inventory } = useSession();
  const writes = $derived(!fixed && job.models.some(({ role }) => role === 'chat'));
  const onDevice = $derived(failure.kind === 'device');
  const failed = $derived(
    writes && (onDevice || failure.kind === 'download') ? (device.gaveOut ?? inventory.chat) : null,
  );
  const lighter = $derived(failed && inventory.lighterThan(failed));
  const aboutModels = $derived(
    failure.kind !== 'input' || /endpoint|API key/.test(failure.message),
  );

  function retryWith({ id }: ChatModel): void {
    inventory.choose({ chat: id });
    job.retry();
  }
</script>

<section class="card stack failure" role="alert">
  <p>{failure.message}</p>
  {#if failure.rulesOut === 'page'}
    <div><button onclick={() => location.reload()}>Reload the page</button></div>
  {:else if aboutModels}
    <div class="row">
      {#if lighter}
        <button class={{ primary: onDevice }} onclick={() => retryWith(lighter)}>
          Switch to {lighter.name}
        </button>
      {/if}
      {#if failed && lighter && device.gaveOut}
        <button onclick={() => retryWith(failed)}>Try {failed.name} again</button>
      {:else if failure.kind !== 'input'}
        <button onclick={() => job.retry()}>Try again</button>
      {/if}
      <a class="small action" href="#/models">Open Models</a>
    </div>
  {/if}
</section>

<style>
  .failure {
    background: var(--bad-wash);
    border-color: var(--bad);
  }
</style>
