<!-- How attribution measures reliance, and in which model. -->
<script lang="ts">
  import { DEFAULT_METHOD, PATENT_NOTICE } from '../../answer/toolkit/reliance.ts';
  import { METHODS, type Method } from '../../core/ports.ts';
  import { STAND_IN, type ChatModel } from '../../models/catalogue.ts';
  import { METHOD_WORDS } from '../shared/words.ts';
  import { engine } from '../state/engine.svelte.ts';
  import { explaining } from '../state/explaining.svelte.ts';
  import { inventory } from '../state/inventory.svelte.ts';
  import { choices } from '../state/preferences.svelte.ts';

  /** `writer` is null for an endpoint. */
  let { writer }: { writer: ChatModel | null } = $props();

  const method = $derived(choices.saved.method ?? DEFAULT_METHOD);
  const attributor = $derived(inventory.openModel(writer) === STAND_IN ? 'stand-in' : 'writer');

  function change(fields: Parameters<typeof choices.change>[0]): void {
    choices.change(fields);
    // AttnLRP waits to be started, so that its notice is read first.
    if ((fields.method ?? method) !== 'attnlrp') explaining.begin();
  }
</script>

<div class="choices small">
  <label>
    Measured by
    <select
      disabled={engine.busy}
      bind:value={() => method, (chosen: Method) => change({ method: chosen })}
    >
      {#each METHODS as name (name)}<option value={name}>{METHOD_WORDS[name]}</option>{/each}
    </select>
  </label>
  <label>
    Measured in
    <select
      disabled={engine.busy}
      bind:value={() => attributor, (chosen) => change({ attributor: chosen })}
    >
      {#if writer}<option value="writer">The writer itself</option>{/if}
      <option value="stand-in">A small stand-in</option>
    </select>
  </label>
  {#if method === 'attnlrp'}<p class="caveat">{PATENT_NOTICE}</p>{/if}
</div>

<style>
  .choices {
    display: flex;
    flex: 0 1 34rem;
    flex-wrap: wrap;
    gap: 0.75rem;
    min-width: 0;
  }
  label {
    display: grid;
    flex: 1 1 11rem;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.25rem;
    min-width: 0;
  }
  p {
    flex-basis: 100%;
  }
</style>
