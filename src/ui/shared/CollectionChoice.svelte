<!-- Which passages are searched. It shows only once there is a choice. -->
<script lang="ts">
  import { useSession } from '../session/session.ts';

  let { label }: { label: string } = $props();

  const { library, loaded, preferences } = useSession();
</script>

{#if preferences.saved.collection && library.loaded && !library.chosen && !library.problem}
  <p class="small caveat" role="status">
    The collection that you chose has been deleted, so the bundled passages are used.
    <button class="quiet slim" onclick={() => library.choose(null)}>OK</button>
  </p>
{/if}
{#if library.collections.length > 0}
  <label class="small">
    <span class="soft">{label}</span>
    <select
      class="quiet"
      disabled={loaded.busy}
      bind:value={() => library.chosen?.id ?? null, (id) => library.choose(id)}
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
  }
</style>
