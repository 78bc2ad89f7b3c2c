<!-- The Models place: what this device can run, what it has, and what is in use. -->
<script lang="ts">
  import {
    BROWSER_CHAT_MODELS,
    EMBEDDERS,
    RERANKER,
    STAND_IN,
    VERIFIERS,
    WEIGHTS,
    weightsOf,
    type Model,
  } from '../../models/catalogue.ts';
  import { useSession } from '../session/session.ts';
  import Endpoint from './Endpoint.svelte';
  import ModelRow from './ModelRow.svelte';
  import SelfTest from './SelfTest.svelte';
  import Sources from './Sources.svelte';

  const { inventory, loaded } = useSession();

  const thisDevice = useSession().device;
  const { device } = $derived(inventory);
  const usable = $derived(BROWSER_CHAT_MODELS.filter((model) => !inventory.obstacle(model)));
  const unusable = $derived(BROWSER_CHAT_MODELS.filter((model) => inventory.obstacle(model)));
  const weights = $derived(
    WEIGHTS.filter(
      (model) =>
        model === STAND_IN ||
        (inventory.chat && model === weightsOf(inventory.chat)) ||
        (inventory.stored[model.id] ?? 'none') !== 'none',
    ),
  );
  const reason = $derived(unusable[0] && inventory.obstacle(unusable[0]));
</script>

{#snippet group(title: string, models: readonly Model[], about?: string)}
  <section class="stack" aria-label={title}>
    <h2>{title}</h2>
    {#if about}<p class="small soft">{about}</p>{/if}
    <ul class="plain card">
      {#each models as model (model.id)}<ModelRow {model} />{/each}
    </ul>
  </section>
{/snippet}

<div class="stack page">
  <div class="stack">
    <h1>Models</h1>
    <p class="soft">
      {#if device.gpu && !device.gpu.software}
        This browser has a GPU ({device.gpu.name}) {device.gpu.f16 ? 'with' : 'without'} 16-bit arithmetic{device
          .gpu.f16
          ? ''
          : ', so models need more memory'}. Browsers do not say how much memory a GPU has, so the
        advice goes by the kind of device at first, and by its measured speed once a model has run.
      {:else}
        {reason} You can still run a small model on the processor, or use an endpoint.
      {/if}
    </p>
    {#if thisDevice.record.gpuFailure}
      <p>
        <button disabled={loaded.busy} onclick={() => thisDevice.tryGpuAgain()}>
          Try the GPU again
        </button>
      </p>
    {/if}
  </div>

  <section class="stack" aria-labelledby="chat">
    <h2 id="chat">Writes the answer</h2>
    <ul class="plain card">
      {#each usable as model (model.id)}<ModelRow {model} />{/each}
      <Endpoint />
    </ul>
    {#if unusable.length > 0}
      <details>
        <summary class="small soft">Models that cannot run here</summary>
        <p class="small reason">{reason}</p>
        <ul class="plain card">
          {#each unusable as model (model.id)}<ModelRow {model} />{/each}
        </ul>
      </details>
    {/if}
  </section>

  {@render group('Checks each citation', VERIFIERS)}
  {@render group('Finds passages by meaning', EMBEDDERS)}
  {@render group(
    'Puts passages in order',
    [RERANKER],
    'Fetched only if you turn reranking on, in Ask’s or the Lab’s settings.',
  )}
  {@render group(
    'Shows what an answer relied on',
    weights,
    'Fetched only if you ask what a sentence relied on. A writer that runs on WebLLM is read from the files it already has; any other needs its original weights, or a stand-in.',
  )}

  <Sources />
  <SelfTest />
</div>

<style>
  .reason {
    margin-block: 0.5rem;
  }
</style>
