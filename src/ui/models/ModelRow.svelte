<!-- One model of the catalogue: its size and needs here, and its files in this browser. -->
<script lang="ts">
  import { formatBytes, formatDuration } from '../../core/text/units.ts';
  import { STAND_IN, type Model } from '../../models/catalogue.ts';
  import { useSession } from '../session/session.ts';
  import Choice from '../shared/Choice.svelte';

  let { model }: { model: Model } = $props();
  const { device, inventory, loaded } = useSession();
  /** Only writers and verifiers can be chosen. */
  const role = $derived(model.role === 'chat' || model.role === 'verifier' ? model.role : null);
  const advised = $derived(
    role && !inventory.obstacle(model) && inventory.advised[role] === model.id,
  );
  const stored = $derived(inventory.stored[model.id] ?? 'none');
  const needs = $derived.by(() => {
    if (model.runtime === 'safetensors') return 'read a layer at a time';
    if (model.runtime === 'onnx') {
      return `runs on the ${inventory.plan(model).device === 'webgpu' ? 'GPU' : 'processor'}`;
    }
    const memory = model.memoryMB[inventory.variant(model) as keyof typeof model.memoryMB];
    return `needs ${formatBytes(memory * 1e6)} of GPU memory`;
  });
  const more = $derived.by(() => {
    if (model.role === 'chat') {
      if (device.record.tooLarge.includes(model.id)) return '; was too much for this device';
      const ms = !inventory.obstacle(model) && inventory.answerMs(model);
      return ms ? `; about ${formatDuration(ms)} an answer` : '';
    }
    if (model.role !== 'verifier') return '';
    const { length } = model.languages;
    return length > 1 ? `; reads ${length} languages` : '; reads English';
  });
  const held = $derived.by(() => {
    const { outdated, temporary } = inventory.supply.stored[model.id] ?? {};
    if (outdated) return 'An older copy, to be replaced';
    if (stored !== 'whole') return 'Partly downloaded';
    return temporary ? 'In memory, for this visit' : 'Downloaded';
  });

  function remove(): void {
    const size = formatBytes(inventory.origin(model).bytes);
    if (
      confirm(`Delete ${model.name} from this browser? Using it again takes a download of ${size}.`)
    )
      void loaded.remove(model);
  }
</script>

<li class="row">
  <Choice
    group={model.role}
    name={model.name}
    detail="{inventory.offers(model)
      ? `${formatBytes(inventory.origin(model).bytes)} to download`
      : 'Not in this kit'}; {needs}{more}"
    badge={advised ? 'Recommended' : model === STAND_IN ? 'Stand-in' : undefined}
    disabled={loaded.busy}
    chosen={role !== null && inventory[role] === model}
    onchoose={role && !inventory.obstacle(model)
      ? () => inventory.choose({ [role]: model.id })
      : undefined}
  />
  {#if stored !== 'none'}
    <span class="small soft">{held}</span>
    <button class="small" aria-label="Delete {model.name}" disabled={loaded.busy} onclick={remove}>
      Delete
    </button>
  {/if}
</li>
