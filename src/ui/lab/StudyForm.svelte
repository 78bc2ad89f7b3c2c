<!-- The study to run: a preset, data and models, with the rest folded away. -->
<script lang="ts">
  import { findStrategy } from '../../answer/registry.ts';
  import { GENERAL } from '../../answer/toolkit/general-settings.ts';
  import { PATENT_NOTICE } from '../../answer/toolkit/reliance.ts';
  import { splitNames } from '../../core/text/name-list.ts';
  import { count } from '../../core/text/units.ts';
  import { baseOf } from '../../lab/conditions.ts';
  import { NOISE_LIMITS } from '../../lab/datasets/noise.ts';
  import { MAX_ITEMS } from '../../lab/datasets/read.ts';
  import { setupFor } from '../../lab/experiment.ts';
  import { usesAttnLrp } from '../../lab/needs.ts';
  import { PRESET_NAMES, PRESETS } from '../../lab/presets.ts';
  import { MIN_ITEMS } from '../../lab/statistics.ts';
  import { BROWSER_CHAT_MODELS, VERIFIERS } from '../../models/catalogue.ts';
  import { ENDPOINT } from '../session/inventory.svelte.ts';
  import { useSession, useState } from '../session/session.ts';
  import Choice from '../shared/Choice.svelte';
  import DataChoice from './DataChoice.svelte';
  import { StudyChoices } from './form.svelte.ts';
  import { LabRuns } from './runs.svelte.ts';

  const { inventory, loaded } = useSession();
  const lab = useState(LabRuns);
  const form = useState(StudyChoices);

  /** Browsers open only six connections to one plain HTTP server. */
  const MAX_CONCURRENCY = 6;

  const nameOf = (id: string): string =>
    BROWSER_CHAT_MODELS.find((model) => model.id === id)?.name ?? 'Your endpoint';
  const strategies = $derived(splitNames(form.strategies));
  const runs = $derived(form.limit * strategies.length * form.data.length * form.backbones.length);
  const slow = $derived(!inventory.device.gpu && form.backbones.some((id) => id !== ENDPOINT));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void lab.start(form);
  }
</script>

<form class="card roomy stack" onsubmit={submit}>
  <div class="columns" style:--column="17rem">
    <fieldset class="stack">
      <legend class="eyebrow">Study</legend>
      {#each PRESET_NAMES as name (name)}
        <Choice
          group="preset"
          name={PRESETS[name].title}
          detail={PRESETS[name].question}
          chosen={form.preset === name}
          onchoose={() => (form.preset = name)}
        />
      {/each}
    </fieldset>

    <DataChoice />

    <fieldset class="stack">
      <legend class="eyebrow">Models and size</legend>
      {#each form.backbones as id, i (i)}
        <label class="field">
          {i ? 'Second writer' : 'Writer'}
          <select bind:value={() => id, (chosen: string) => (form.writers[i] = chosen)}>
            {#each form.usable as option (option)}<option value={option}>
                {nameOf(option)}
              </option>{/each}
          </select>
        </label>
      {/each}
      {#if !form.reasoning}
        <label class="field">
          Judge
          <select bind:value={() => form.judge, (id: string) => (form.chosenJudge = id)}>
            {#each VERIFIERS as { id, name } (id)}<option value={id}>{name}</option>{/each}
          </select>
        </label>
        <p class={['small', form.judge === inventory.verifier.id ? 'caveat' : 'soft']}>
          {#if form.judge === inventory.verifier.id}
            This is also the verifier inside the strategies, so the scores will be flattered.
          {:else}
            The verifier inside the strategies is {inventory.verifier.name}.
          {/if}
          <a class="action" href="#/models">Change</a>
        </p>
      {/if}
      <label class="field">
        Items from each set
        <input type="number" required min="1" max={MAX_ITEMS} bind:value={form.limit} />
      </label>
      {#if form.limit < MIN_ITEMS}
        <p class="small caveat">
          Fewer than {MIN_ITEMS} can show how it works, but never a winner.
        </p>
      {/if}
    </fieldset>
  </div>

  <details oninvalidcapture={(event) => (event.currentTarget.open = true)}>
    <summary class="small soft">More settings</summary>
    <div class="more small">
      <label class="field wide">
        Strategies
        <input type="text" spellcheck="false" autocapitalize="off" bind:value={form.strategies} />
        <span class="soft">
          Separated by commas. Each may have its own settings, such as
          {form.reasoning
            ? 'self-refine:temperatures=0.7/1/1.5'
            : 'overlap:threshold=0.5, attribution:method=ablation, auto:strict or self-rag:preset=factual_qa:beam=2'}.
        </span>
        {#if usesAttnLrp(strategies)}<span class="caveat">{PATENT_NOTICE}</span>{/if}
      </label>
      {#if !form.reasoning}
        <label class="field">
          Distractors to add
          <input type="number" required min="0" max={NOISE_LIMITS[1]} bind:value={form.noise} />
        </label>
        <label class="field">
          Passages, at most
          <input
            type="number"
            min="1"
            max={GENERAL.k.limits[1]}
            placeholder="As usual"
            bind:value={form.k}
          />
        </label>
      {/if}
      <label class="field">
        Rounds
        <input
          type="number"
          min="0"
          max={GENERAL.rounds.limits[1]}
          placeholder={String(setupFor(form.reasoning ? 'reasoning' : 'cited', {}).rounds)}
          bind:value={form.rounds}
        />
      </label>
      <label class="field">
        Seed
        <input
          type="number"
          required
          min="0"
          max={Number.MAX_SAFE_INTEGER}
          bind:value={form.seed}
        />
      </label>
      {#if form.backbones.includes(ENDPOINT)}
        <label class="field">
          Requests at once
          <input
            type="number"
            required
            min="1"
            max={MAX_CONCURRENCY}
            bind:value={form.concurrency}
          />
        </label>
      {/if}
      {#if !form.reasoning}
        <label class="wide">
          <input type="checkbox" bind:checked={form.alce} /> Score by ALCE’s rules
        </label>
        <label class="wide">
          <input type="checkbox" bind:checked={form.rerank} /> Rerank passages with a cross-encoder
        </label>
      {/if}
    </div>
  </details>

  <div class="row actions">
    <button class="primary" disabled={loaded.busy}>Run</button>
    <p class="small soft grow">
      Up to {count(runs, 'run')}: {strategies.join(', ')}.
      {#if slow}With no GPU, allow half a minute or more a run.{/if}
      {#if !inventory.device.gpu && strategies.some( (name) => findStrategy(name)?.needs?.includes('attributor') )}A
        run of attribution can take a minute or two.{/if}
      {#if strategies.some((name) => baseOf(name) === 'self-rag')}Self-RAG makes about 20 model
        calls a run.{/if}
      You can pause, or close the tab, and resume later.
    </p>
  </div>
</form>

<style>
  form {
    gap: 1.25rem;
  }
  .columns {
    gap: 1.75rem 2.5rem;
  }
  .columns :global(legend) {
    margin-bottom: 0.75rem;
  }
  summary {
    width: fit-content;
  }
  .more {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(9rem, 1fr));
    gap: 0.75rem 1rem;
    padding-top: 0.75rem;
  }
  .wide {
    grid-column: 1 / -1;
  }
  .primary {
    margin-right: 0.5rem;
    padding-inline: 1.75rem;
  }
</style>
