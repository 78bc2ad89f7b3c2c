<!-- The question box, Stop, and the settings, which stay folded until asked for. -->
<script lang="ts">
  import {
    CRITIQUES,
    hasOwnLoop,
    STRATEGIES,
    STRATEGY_NAMES,
    type CritiqueKind,
    type StrategyName,
  } from '../../answer/settings.ts';
  import CollectionChoice from '../shared/CollectionChoice.svelte';
  import { CRITIQUE_WORDS } from '../shared/words.ts';
  import { asking } from '../state/asking.svelte.ts';
  import { engine } from '../state/engine.svelte.ts';
  import { inventory } from '../state/inventory.svelte.ts';
  import { library } from '../state/library.svelte.ts';
  import { choices } from '../state/preferences.svelte.ts';
  import AttributionChoice from './AttributionChoice.svelte';
  import LoopSettings from './LoopSettings.svelte';

  const { job } = asking;
  const { strategy, critique, strict = false, rerank = false } = $derived(choices.saved);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void asking.submit();
  }
</script>

<form class="stack" onsubmit={submit}>
  <div class="box">
    <label class="unseen" for="question">Question</label>
    <input
      id="question"
      type="text"
      dir="auto"
      autocomplete="off"
      spellcheck="false"
      placeholder={library.chosen
        ? `Ask ${library.chosen.name}`
        : 'A country, or anti-money-laundering rules'}
      bind:value={asking.question}
    />
    {#if job.active}
      <button type="button" disabled={job.stopping} onclick={() => job.stop()}>Stop</button>
    {/if}
    <button class="primary" disabled={engine.busy}>Ask</button>
  </div>

  {#if library.collections.length > 0 || asking.answers.length > 0}
    <div class="row scope">
      <CollectionChoice label="Answer from" />
      {#if asking.answers.length > 0}
        <label class="small soft">
          <input type="checkbox" bind:checked={asking.following} /> Allow follow-ups to this answer
        </label>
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
      <label>
        Strategy
        <select
          bind:value={() => strategy, (name: StrategyName) => choices.change({ strategy: name })}
        >
          {#each STRATEGY_NAMES as name (name)}
            <option value={name}>{name}: {STRATEGIES[name].summary}</option>
          {/each}
        </select>
      </label>
      {#if strategy === 'auto'}
        <label>
          What stays unconfirmed
          <select
            bind:value={() => strict, (chosen: boolean) => choices.change({ strict: chosen })}
          >
            <option value={false}>Keep it, and mark it</option>
            <option value={true}>Strict: remove it</option>
          </select>
        </label>
      {:else if !hasOwnLoop(strategy)}
        <label>
          What the model is told
          <select
            disabled={strategy === 'baseline'}
            bind:value={
              () => critique, (kind: CritiqueKind | null) => choices.change({ critique: kind })
            }
          >
            <option value={null}>The strategy’s own critique</option>
            {#each CRITIQUES as kind (kind)}
              <option value={kind}>{CRITIQUE_WORDS[kind]}</option>
            {/each}
          </select>
        </label>
      {/if}
      <label>
        Order of passages
        <select bind:value={() => rerank, (chosen: boolean) => choices.change({ rerank: chosen })}>
          <option value={false}>As searched</option>
          <option value={true}>Reranked by a cross-encoder</option>
        </select>
      </label>
      <a class="action" href="#/models">Change models</a>
    </div>
    {#if strategy === 'attribution'}
      <div class="fields"><AttributionChoice writer={inventory.chat} /></div>
    {:else if hasOwnLoop(strategy)}
      <div class="own"><LoopSettings {strategy} /></div>
    {/if}
  </details>
</form>

<style>
  form {
    gap: 0.5rem;
  }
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
  .scope input {
    vertical-align: -0.1em;
  }
  .box input {
    flex: 1;
    min-width: 0;
    border: 0;
    outline: 0;
    font-size: 1.1rem;
    text-overflow: ellipsis;
  }
  input::placeholder {
    color: var(--soft);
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
  .fields label {
    display: grid;
    grid-template-columns: minmax(0, auto);
    gap: 0.25rem;
    min-width: 0;
  }
</style>
