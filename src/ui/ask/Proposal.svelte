<!-- What would answer on this device and what it takes to get it; or why there is no GPU, and the ways on. -->
<script lang="ts">
  import { formatBytes } from '../../core/text/units.ts';
  import { BROWSER_CHAT_MODELS, PROFILES } from '../../models/catalogue.ts';
  import { obstacle } from '../../models/gpu.ts';
  import { useSession, useState } from '../session/session.ts';
  import { Asking } from './asking.svelte.ts';

  const { device, inventory } = useSession();
  const asking = useState(Asking);
  const { chat } = $derived(inventory);
  const lightest = BROWSER_CHAT_MODELS.findLast((model) => model.runtime === 'webllm')!;
  const why = $derived(obstacle(lightest, inventory.device));
  const onGpu = $derived(chat && inventory.variant(chat) !== 'q8');
  const bytes = $derived(
    asking.job.models
      .filter(({ id }) => inventory.stored[id] !== 'whole')
      .reduce((sum, model) => sum + inventory.downloadBytes(model), 0),
  );
</script>

{#await inventory.probed then}
  {#if chat && bytes > 0}
    <p class="small note proposal">
      {#if device.gaveOut && device.gaveOut !== chat}
        {device.gaveOut.name} was too much for this device last time.
      {/if}
      {why}
      {#if onGpu}
        {chat.id === inventory.advised.chat ? 'The best fit for this device is' : 'You have chosen'}
        <strong>{chat.name}</strong>, on its GPU:
      {:else}
        <strong>{chat.name}</strong> can answer on the processor{chat.id === PROFILES.small.chat
          ? ', more slowly and less well'
          : ''}:
      {/if}
      a one-time download of about <strong>{formatBytes(bytes)}</strong> in all, once you agree.
      {#if why}
        Or <a href="#/check">audit a pasted answer</a> with no language model, or
        <a href="#/models">use an endpoint</a>.
      {:else}
        <a href="#/models">See the others</a>.
      {/if}
    </p>
  {/if}
{/await}

<style>
  strong {
    white-space: nowrap;
  }
</style>
