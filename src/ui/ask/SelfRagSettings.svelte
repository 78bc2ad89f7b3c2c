<!-- Self-RAG's preset, weights, limits and critic, and their file. -->
<script lang="ts">
  import {
    DEFAULT_PRESET,
    overlay,
    SELF_RAG_LIMITS,
    SELF_RAG_PRESET_NAMES,
    SELF_RAG_PRESETS,
    withPreset,
    type SelfRagChoice,
  } from '../../answer/strategies/self-rag/settings.ts';
  import { messageOf } from '../../core/errors.ts';
  import { download } from '../../platform/browser/files.ts';
  import FileButton from '../shared/FileButton.svelte';
  import NumberField from '../shared/NumberField.svelte';
  import { choices } from '../state/preferences.svelte.ts';
  import Weights from './Weights.svelte';

  const NUMBERS = [
    ['retrieval_threshold', 'Retrieval threshold', 'any'],
    ['k', 'Passages a search', 1],
    ['beam', 'Beam width', 1],
    ['max_segments', 'Segments, at most', 1],
    ['max_retrievals', 'Searches, at most', 1],
  ] as const;

  const chosen = $derived(choices.saved.self_rag ?? {});
  const all = $derived(withPreset(chosen));
  const preset = $derived(chosen.preset ?? DEFAULT_PRESET);
  const changed = $derived(
    Object.entries(SELF_RAG_PRESETS[preset]).some(([key, value]) => all[key as 'k'] !== value),
  );
  let outcome: { text: string; failed: boolean } | null = $state.raw(null);

  function change(fields: SelfRagChoice): void {
    outcome = null;
    choices.change({ self_rag: overlay(chosen, fields) });
  }

  async function report(work: () => Promise<string>): Promise<void> {
    try {
      outcome = { text: await work(), failed: false };
    } catch (error) {
      outcome = { text: messageOf(error), failed: true };
    }
  }

  function load([file]: File[]): Promise<void> {
    return report(async () => {
      const { checkSettingsSize, readSettings } =
        await import('../../answer/strategies/self-rag/file.ts');
      const { decodeText } = await import('../../core/documents/decode.ts');
      const { name, size } = file!;
      checkSettingsSize(size, name);
      const text = decodeText(new Uint8Array(await file!.arrayBuffer()), name);
      choices.change({ self_rag: readSettings(text, name) });
      return `Loaded ${name}.`;
    });
  }

  function save(syntax: 'json' | 'yaml'): Promise<void> {
    return report(async () => {
      const { writeSettings } = await import('../../answer/strategies/self-rag/file.ts');
      download(`self-rag.${syntax}`, `application/${syntax}`, [writeSettings(chosen, syntax)]);
      return '';
    });
  }
</script>

<div class="stack">
  <div class="grid wide">
    <label>
      Preset
      <select bind:value={() => (changed ? undefined : preset), (name) => change({ preset: name })}>
        {#if changed}<option value={undefined} disabled>{preset}, changed</option>{/if}
        {#each SELF_RAG_PRESET_NAMES as name (name)}<option value={name}>{name}</option>{/each}
      </select>
    </label>
    <label>
      Critic
      <select bind:value={() => all.critic, (critic) => change({ critic })}>
        <option value={undefined}>As suits the model</option>
        <option value="prompted">Prompted (approximate)</option>
        <option value="native">Native tokens</option>
      </select>
    </label>
    <label>
      Support is scored by
      <select bind:value={() => all.support_by, (support_by) => change({ support_by })}>
        <option value="critic">The critic</option>
        <option value="verifier">The verifier</option>
      </select>
    </label>
  </div>
  <Weights weights={all} onchange={change} />
  <div class="grid">
    {#each NUMBERS as [key, label, step] (key)}
      <NumberField
        {label}
        {step}
        value={all[key]}
        limits={SELF_RAG_LIMITS[key]}
        onchange={(value) => change({ [key]: value })}
      />
    {/each}
  </div>
  <div class="row">
    <FileButton label="Load settings" onpick={load} />
    <button type="button" onclick={() => save('json')}>Save as JSON</button>
    <button type="button" onclick={() => save('yaml')}>Save as YAML</button>
  </div>
  {#if outcome?.text}
    <p class={outcome.failed ? 'problem' : 'soft'} role={outcome.failed ? 'alert' : 'status'}>
      {outcome.text}
    </p>
  {/if}
</div>

<style>
  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr));
    gap: 0.75rem 1rem;
  }
  .wide {
    grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr));
  }
  label {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.25rem;
  }
</style>
