<!-- The study to run: a preset, data and models, with the rest folded away. -->
<script lang="ts">
  import { needsAttributor } from '../../answer/registry.ts';
  import { GENERAL } from '../../answer/toolkit/general-settings.ts';
  import { PATENT_NOTICE } from '../../answer/toolkit/reliance.ts';
  import type { Limits } from '../../answer/toolkit/setting.ts';
  import { count } from '../../core/text/units.ts';
  import { baseOf } from '../../lab/conditions.ts';
  import { NOISE_LIMITS } from '../../lab/datasets/noise.ts';
  import { MAX_ITEMS } from '../../lab/datasets/read.ts';
  import { setupFor } from '../../lab/experiment.ts';
  import { conditionTerm } from '../../lab/glossary.ts';
  import { ALCE_MEANS } from '../../lab/metrics/answers.ts';
  import { usesAttnLrp } from '../../lab/needs.ts';
  import { PRESET_NAMES, PRESETS, TRIGGERS } from '../../lab/presets.ts';
  import { MIN_ITEMS } from '../../lab/statistics.ts';
  import { BROWSER_CHAT_MODELS } from '../../models/catalogue.ts';
  import { ENDPOINT } from '../session/inventory.svelte.ts';
  import { useSession, useState } from '../session/session.ts';
  import Choice from '../shared/Choice.svelte';
  import DataChoice from './DataChoice.svelte';
  import { StudyChoices } from './form.svelte.ts';
  import PromptChoice from './PromptChoice.svelte';
  import { LabRuns } from './runs.svelte.ts';
  import StrategyChoice from './StrategyChoice.svelte';

  const { inventory, loaded } = useSession();
  const lab = useState(LabRuns);
  const form = useState(StudyChoices);

  /** Browsers open only six connections to one plain HTTP server. */
  const MAX_CONCURRENCY = 6;

  type Numeric = 'limit' | 'noise' | 'k' | 'rounds' | 'seed' | 'concurrency';

  const nameOf = (id: string): string =>
    BROWSER_CHAT_MODELS.find((model) => model.id === id)?.name ?? 'Your endpoint';
  const { conditions: strategies, runs } = $derived(form);
  const usualRounds = $derived(setupFor(form.reasoning ? 'reasoning' : 'cited', {}).rounds);
  const slow = $derived(!inventory.device.gpu && form.backbones.some((id) => id !== ENDPOINT));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void lab.start(form);
  }
</script>

<!-- One with a placeholder may be left empty. -->
{#snippet number(label: string, key: Numeric, [min, max]: Limits, placeholder?: string)}
  <label class="field">
    {label}
    <input type="number" required={!placeholder} {min} {max} {placeholder} bind:value={form[key]} />
  </label>
{/snippet}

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
      {#if form.trigger}
        <label class="field">
          Trigger
          <select bind:value={() => form.trigger, (name) => (form.trigger = name!)}>
            {#each TRIGGERS as name (name)}<option value={name}>
                {name}: {conditionTerm(name, 'cited').plain}
              </option>{/each}
          </select>
        </label>
      {/if}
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
            {#each form.judges as { id, name } (id)}<option value={id}>{name}</option>{/each}
          </select>
        </label>
        <p class={['small', form.judge === inventory.verifier.id ? 'caveat' : 'soft']}>
          {#if form.judge === inventory.verifier.id}
            This is also the verifier inside the strategies, so the scores will be flattered.
          {:else}
            The judge scores the answers. The checking model inside the strategies, the verifier, is {inventory
              .verifier.name}.
          {/if}
          <a class="action" href="#/models">Change</a>
        </p>
      {/if}
      {@render number('Items from each set', 'limit', [1, MAX_ITEMS])}
      {#if form.limit < MIN_ITEMS}
        <p class="small caveat">
          Fewer than {MIN_ITEMS} can show how it works, but never a winner.
        </p>
      {/if}
    </fieldset>
  </div>

  <StrategyChoice />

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
        {@render number('Distractors to add', 'noise', NOISE_LIMITS)}
        {@render number('Passages, at most', 'k', GENERAL.k.limits, 'As usual')}
      {/if}
      {@render number('Rounds', 'rounds', GENERAL.rounds.limits, String(usualRounds))}
      {@render number('Seed', 'seed', [0, Number.MAX_SAFE_INTEGER])}
      {#if form.backbones.includes(ENDPOINT)}
        {@render number('Requests at once', 'concurrency', [1, MAX_CONCURRENCY])}
      {/if}
      {#if !form.reasoning}
        <label class="field">
          Decline guesses
          <select bind:value={form.decline}>
            <option value={undefined}>Only in auto</option>
            <option value={true}>Everywhere</option>
            <option value={false}>Nowhere</option>
          </select>
        </label>
        <label class="wide">
          <input type="checkbox" bind:checked={form.alce} /> Score by ALCE’s rules
        </label>
        {#if form.alce}<p class="wide caveat">{ALCE_MEANS}</p>{/if}
        <label class="wide">
          <input type="checkbox" bind:checked={form.rerank} /> Rerank passages with a cross-encoder
        </label>
      {/if}
      <div class="wide"><PromptChoice /></div>
    </div>
  </details>

  <div class="row actions">
    <button class="primary" disabled={loaded.busy}>Run</button>
    <p class="small soft grow">
      {count(runs, 'run')}: one for each item under each strategy.
      {#if slow}With no GPU, allow half a minute or more a run.{/if}
      {#if !inventory.device.gpu && strategies.some(needsAttributor)}A run of attribution can take a
        minute or two.{/if}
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
