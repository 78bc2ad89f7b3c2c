<!-- The models that a job needs: their sizes before the visitor agrees, their progress afterwards. -->
<script lang="ts">
  import { formatBytes, formatDuration } from '../../core/text/units.ts';
  import type { Model } from '../../models/catalogue.ts';
  import { useSession } from '../session/session.ts';
  import { ROLES } from './words.ts';

  let { models, loading, judge }: { models: Model[]; loading: boolean; judge?: Model } = $props();

  const { inventory } = useSession();

  function status(model: Model): string {
    const progress = inventory.loading.progress[model.id];
    if (!loading || !progress) {
      const left = inventory.stored[model.id] === 'whole' ? 0 : inventory.downloadBytes(model);
      return left ? formatBytes(left) : 'Downloaded';
    }
    if (progress === 'ready') return 'Ready';
    const { stage, loaded, total, bytesPerSecond: speed } = progress;
    if (stage === 'convert')
      return total ? `Building, once: ${Math.floor((100 * loaded) / total)}%` : 'Building, once…';
    if (stage === 'start') return 'Starting…';
    if (stage === 'warm-up') return 'Trying it on this device…';
    const pace = speed
      ? `, ${speed < 1e7 ? `${(speed / 1e6).toFixed(1)} MB` : formatBytes(speed)}/s, ${formatDuration((1000 * (total - loaded)) / speed)} left`
      : '';
    return `${formatBytes(loaded)} of ${formatBytes(total)}${pace}`;
  }
</script>

<ul class="plain stack">
  {#each models as model (model.id)}
    {const progress = $derived(inventory.loading.progress[model.id])}
    <li class={{ loading }}>
      <span>
        <strong>{model.name}</strong>
        <span class="soft">{model === judge ? 'scores the answers' : ROLES[model.role]}</span>
      </span>
      <span class="status">{status(model)}</span>
      {#if loading}
        {#if !progress || progress === 'ready'}
          <progress aria-label={model.name} value={progress ? 1 : 0}></progress>
        {:else if progress.total}
          <progress aria-label={model.name} value={progress.loaded} max={progress.total}></progress>
        {:else}
          <progress aria-label={model.name}></progress>
        {/if}
      {/if}
    </li>
  {/each}
</ul>

<style>
  li {
    display: flex;
    justify-content: space-between;
    gap: 0.15rem 1rem;
  }
  .loading {
    flex-wrap: wrap;
  }
  li:not(.loading) .status {
    flex: none;
  }
  .status {
    font-variant-numeric: tabular-nums;
  }
</style>
