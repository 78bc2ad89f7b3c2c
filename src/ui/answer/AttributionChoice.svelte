<!-- How attribution measures reliance, and in which model. -->
<script lang="ts">
  import { METHOD, PATENT_NOTICE } from '../../answer/toolkit/reliance.ts';
  import type { Preferences } from '../../library/preferences.ts';
  import { STAND_IN, type ChatModel } from '../../models/catalogue.ts';
  import { useSession, useState } from '../session/session.ts';
  import SettingField from '../shared/SettingField.svelte';
  import { fieldFor } from '../shared/settings-form.ts';
  import { Explaining } from './explaining.svelte.ts';

  /** `writer` is null for an endpoint. */
  let { writer }: { writer: ChatModel | null } = $props();

  const { preferences, inventory, loaded } = useSession();
  const explaining = useState(Explaining);
  const methodField = $derived(fieldFor({ ...METHOD, key: 'method' }, preferences.saved));
  const method = $derived(methodField.value);
  const attributor = $derived(inventory.openModel(writer) === STAND_IN ? 'stand-in' : 'writer');

  function change(fields: Partial<Preferences>): void {
    preferences.change(fields);
    // AttnLRP waits to be started, so that its notice is read first.
    if ((fields.method ?? method) !== 'attnlrp') explaining.begin();
  }
</script>

<div class="row choices small">
  <SettingField field={methodField} disabled={loaded.busy} onchange={change} />
  <label class="field">
    Measured in
    <select
      disabled={loaded.busy}
      bind:value={() => attributor, (chosen) => change({ attributor: chosen })}
    >
      {#if writer}<option value="writer">The writer itself</option>{/if}
      <option value="stand-in">A small stand-in</option>
    </select>
  </label>
  {#if method === 'attnlrp'}<p class="caveat full">{PATENT_NOTICE}</p>{/if}
</div>

<style>
  .choices {
    flex: 0 1 34rem;
    gap: 0.75rem;
    min-width: 0;
  }
  .choices :global(label) {
    flex: 1 1 11rem;
  }
</style>
