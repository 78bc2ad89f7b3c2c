<!-- Which passages are searched. It shows only once there is a choice. -->
<script lang="ts">
  import { asking } from '../state/asking.svelte.ts';
  import { engine } from '../state/engine.svelte.ts';
  import { library } from '../state/library.svelte.ts';

  let { label }: { label: string } = $props();
</script>

{#if library.collections.length > 0}
  <label class="small">
    <span class="soft">{label}</span>
    <select
      disabled={engine.busy}
      bind:value={() => library.chosen?.id ?? null, (id) => asking.turnTo(id)}
    >
      <option value={null}>The bundled passages</option>
      {#each library.collections as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
  </label>
{/if}

<style>
  label {
    display: flex;
    align-items: baseline;
    gap: 0.5rem;
    min-width: 0;
    white-space: nowrap;
  }
  select {
    min-width: 0;
    max-width: 18rem;
    padding-block: 0.15rem;
    border-color: var(--line);
  }
</style>
