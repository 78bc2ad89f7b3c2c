<!-- How long an answer takes on this device, once that is measured, and what would suit it better. -->
<script lang="ts">
  import { formatDuration } from '../../core/text/units.ts';
  import { BROWSER_CHAT_MODELS, findModel } from '../../models/catalogue.ts';
  import { useSession } from '../session/session.ts';

  const { device, inventory, loaded } = useSession();
  const { chat } = $derived(inventory);
  const ms = $derived(chat && inventory.answerMs(chat));
  const advised = $derived(findModel(BROWSER_CHAT_MODELS, inventory.advised.chat));
  const advisedMs = $derived(inventory.answerMs(advised));
  const oneChunk = $derived(
    chat && device.measured(chat, inventory.variant(chat)).chunksAgree === false,
  );
</script>

{#if chat && ms}
  <p class="row small soft pace">
    <span>
      On this device, an answer from {chat.name} takes about {formatDuration(ms)}.
      {#if oneChunk}
        Its GPU reads long prompts wrongly, so prompts are kept short, with fewer passages.
      {/if}
    </span>
    {#if chat.runtime === 'webllm' && advised !== chat}
      <button disabled={loaded.busy} onclick={() => inventory.choose({ chat: advised.id })}>
        Use {advised.name}{advisedMs
          ? `: about ${formatDuration(advisedMs)}`
          : ', on the processor'}
      </button>
    {/if}
  </p>
{/if}
