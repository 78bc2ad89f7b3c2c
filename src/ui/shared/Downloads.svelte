<!-- The models that a job needs: their sizes before the visitor agrees, their progress afterwards. -->
<script lang="ts">
  import type { Model } from '../../models/catalogue.ts';
  import { formatBytes } from '../../text/units.ts';
  import { engine } from '../state/engine.svelte.ts';
  import { inventory } from '../state/inventory.svelte.ts';
  import { ROLES } from './words.ts';

  let { models, loading, judge }: { models: Model[]; loading: boolean; judge?: Model } = $props();

  function status(model: Model): string {
    const progress = engine.progress[model.id];
    if (!loading || !progress) {
      const stored = inventory.stored[model.id] === 'whole';
      return stored ? 'Downloaded' : formatBytes(inventory.downloadBytes(model));
    }
    if (progress === 'ready') return 'Ready';
    if (progress.stage === 'convert') return 'Converting, once…';
    if (progress.stage === 'start') return 'Starting…';
    return `${formatBytes(progress.loaded)} of ${formatBytes(progress.total)}`;
  }
</script>

<ul class="plain stack">
  {#each models as model (model.id)}
    {const progress = $derived(engine.progress[model.id])}
    <li>
      <span>
        <strong>{model.name}</strong>
        <span class="soft">{model === judge ? 'scores the answers' : ROLES[model.role]}</span>
      </span>
      <span class="status">{status(model)}</span>
      {#if loading}
        {#if !progress || progress === 'ready'}
          <progress aria-label={model.name} value={progress ? 1 : 0}></progress>
        {:else if progress.stage === 'download'}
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
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 0.15rem 1rem;
  }
  strong {
    font-weight: 600;
  }
  .status {
    font-variant-numeric: tabular-nums;
  }
  progress {
    grid-column: 1 / -1;
    width: 100%;
  }
</style>
