<!-- One model of the catalogue: its size and needs here, and its files in this browser. -->
<script lang="ts">
  import { STAND_IN, type Model } from '../../models/catalogue.ts';
  import { formatBytes } from '../../text/units.ts';
  import { engine } from '../state/engine.svelte.ts';
  import { inventory } from '../state/inventory.svelte.ts';
  import Choice from '../shared/Choice.svelte';

  interface Props {
    model: Model;
    advised?: boolean;
    chosen?: boolean;
    onchoose?: () => void;
  }
  let { model, advised = false, chosen = false, onchoose }: Props = $props();

  const stored = $derived(inventory.stored[model.id] ?? 'none');
  const needs = $derived.by(() => {
    if (model.runtime === 'safetensors') return 'read a layer at a time';
    if (model.runtime === 'onnx') {
      return `runs on the ${inventory.plan(model).device === 'webgpu' ? 'GPU' : 'processor'}`;
    }
    const memory = model.memoryMB[inventory.variant(model) as keyof typeof model.memoryMB];
    return `needs ${formatBytes(memory * 1e6)} of GPU memory`;
  });
  const reads = $derived.by(() => {
    if (model.role !== 'verifier') return '';
    const { length } = model.languages;
    return length > 1 ? `; reads ${length} languages` : '; reads English';
  });
</script>

<li class="row">
  <Choice
    group={model.role}
    name={model.name}
    detail="{inventory.offers(model)
      ? `${formatBytes(inventory.downloadBytes(model))} to download`
      : 'Not in this kit'}; {needs}{reads}"
    badge={advised ? 'Recommended' : model === STAND_IN ? 'Stand-in' : undefined}
    disabled={engine.busy}
    {chosen}
    onchoose={inventory.obstacle(model) ? undefined : onchoose}
  />
  {#if stored !== 'none'}
    <span class="small soft">{stored === 'whole' ? 'Downloaded' : 'Partly downloaded'}</span>
    <button
      class="small"
      aria-label="Delete {model.name}"
      disabled={engine.busy}
      onclick={() => engine.remove(model)}
    >
      Delete
    </button>
  {/if}
</li>
