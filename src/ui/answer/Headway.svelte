<!-- How far attribution has got, and the time left. It is no live region: that would speak every second. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Headway } from '../../core/ports.ts';
  import { formatDuration } from '../../core/text/units.ts';

  let { headway, children }: { headway: Headway | null; children?: Snippet } = $props();
</script>

<div class="row spread small">
  {#if headway}
    <progress aria-label="Attribution" value={headway.done}></progress>
    <span class="soft">About {formatDuration(headway.msLeft)} left</span>
  {:else}
    <progress aria-label="Attribution"></progress>
  {/if}
  {@render children?.()}
</div>
