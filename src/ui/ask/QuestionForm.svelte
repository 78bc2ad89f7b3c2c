<!-- The question box, Stop, and the settings, which stay folded until asked for. -->
<script lang="ts">
  import { needsAttributor, STRATEGIES, type StrategyName } from '../../answer/registry.ts';
  import { DECLINE, RERANK } from '../../answer/toolkit/general-settings.ts';
  import { offeredIn } from '../../answer/toolkit/setting.ts';
  import type { Preferences } from '../../library/preferences.ts';
  import { useSession, useState } from '../session/session.ts';
  import CollectionChoice from '../shared/CollectionChoice.svelte';
  import SettingField from '../shared/SettingField.svelte';
  import { fieldFor, fieldsOf } from '../shared/settings-form.ts';
  import Unloaded from '../shared/Unloaded.svelte';
  import { TABLE_ADDRESS } from '../shared/words.ts';
  import { Asking } from './asking.svelte.ts';

  const { preferences, inventory, library, loaded, search } = useSession();
  const asking = useState(Asking);
  const { job } = asking;
  const { strategy, strict, rerank } = $derived(preferences.saved);
  const attributes = $derived(needsAttributor(strategy));
  const fields = $derived(fieldsOf(strategy, preferences.saved));
  /** Self-RAG's settings and attribution's method have panels of their own. */
  const menus = $derived(
    fields.filter(({ key, limits }) => !limits && key !== 'method' && strategy !== 'self-rag'),
  );
  const general = $derived(
    offeredIn('page', { rerank: RERANK, decline: DECLINE }).map((one) =>
      fieldFor(one, preferences.saved),
    ),
  );
  const numbers = $derived(fields.filter(({ limits }) => limits));
  const placeholder = $derived.by(() => {
    if (asking.thread.last) return 'Ask more';
    return library.chosen
      ? `Ask ${library.chosen.name}`
      : 'A country, or anti-money-laundering rules';
  });
  const change = (changed: Partial<Preferences>): void => preferences.change(changed);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void asking.submit();
  }
</script>

<form class="stack tight" onsubmit={submit}>
  <div class="box">
    <label class="unseen" for="question">Question</label>
    <input
      id="question"
      type="text"
      dir="auto"
      autocomplete="off"
      spellcheck="false"
      {placeholder}
      bind:value={asking.question}
      onfocus={() => search.warm(library.chosen?.id)}
    />
    {#if job.active}
      <button type="button" disabled={job.stopping} onclick={() => job.stop()}>Stop</button>
    {/if}
    <button class="primary" disabled={loaded.busy}>Ask</button>
  </div>

  {#if library.collections.length > 0 || preferences.saved.collection}
    <div class="row scope">
      <CollectionChoice label="Answer from" />
      {#if library.chosen && (library.chosen.documents > 1 || asking.files.length > 0)}
        {#await import('../shared/FileChoice.svelte') then { default: FileChoice }}
          <FileChoice collection={library.chosen} bind:chosen={asking.files} />
        {:catch}<Unloaded />{/await}
        <a class="small action" href={TABLE_ADDRESS}>Make a table of answers</a>
      {/if}
    </div>
  {/if}

  <details class="small" oninvalidcapture={(event) => (event.currentTarget.open = true)}>
    <summary class="soft">
      Settings: {inventory.chat?.name ?? 'your endpoint'}, {strategy} strategy{strategy ===
        'auto' && strict
        ? ', strict'
        : ''}{rerank ? ', reranked' : ''}
    </summary>
    <div class="fields">
      <label class="field">
        Strategy
        <select bind:value={() => strategy, (name: StrategyName) => change({ strategy: name })}>
          {#each STRATEGIES as { name, summary } (name)}
            <option value={name}>{name}: {summary}</option>
          {/each}
        </select>
      </label>
      {#each [...menus, ...general] as field (field.key)}
        <SettingField {field} onchange={change} />
      {/each}
      <a class="action" href="#/models">Change models</a>
    </div>
    {#if attributes}
      {#await import('../answer/AttributionChoice.svelte') then { default: AttributionChoice }}
        <div class="fields"><AttributionChoice writer={inventory.chat} /></div>
      {:catch}<Unloaded />{/await}
    {/if}
    {#if strategy === 'self-rag'}
      {#await import('./SelfRagSettings.svelte') then { default: SelfRagSettings }}
        <div class="own"><SelfRagSettings {fields} /></div>
      {:catch}<Unloaded />{/await}
    {:else if numbers.length > 0}
      <div class="own numbers">
        {#each numbers as field (field.key)}<SettingField {field} onchange={change} />{/each}
      </div>
    {/if}
  </details>
</form>

<style>
  .box {
    display: flex;
    gap: 0.5rem;
    padding: 0.4rem;
    background: var(--card);
    border: 1px solid var(--edge);
    border-radius: 0.85rem;
  }
  .box:has(input:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
  .scope {
    gap: 0.25rem 1.5rem;
    padding-inline: 0.25rem;
  }
  .box input {
    flex: 1;
    min-width: 0;
    border: 0;
    outline: 0;
    font-size: 1.1rem;
    text-overflow: ellipsis;
  }
  .box button {
    padding-inline: 1.25rem;
  }
  summary {
    width: fit-content;
    padding: 0.15rem 0.25rem;
  }
  .fields {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    align-items: last baseline;
    gap: 0.75rem 1rem;
    padding: 0.5rem 0.25rem;
  }
  .own {
    max-width: 46rem;
    margin: 0.5rem 0.25rem;
    padding-top: 0.9rem;
    border-top: 1px solid var(--line);
  }
  .numbers {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 11rem), 1fr));
    gap: 0.75rem 1rem;
  }
</style>
