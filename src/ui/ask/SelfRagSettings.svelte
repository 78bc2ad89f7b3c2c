<!-- Self-RAG's preset, weights, limits and critic, and their file. -->
<script lang="ts">
  import {
    DEFAULT_PRESET,
    overlay,
    SELF_RAG_PRESET_NAMES,
    SELF_RAG_PRESETS,
    withPreset,
    type SelfRagChoice,
  } from '../../answer/strategies/self-rag/settings.ts';
  import { messageOf } from '../../core/errors.ts';
  import { download } from '../../platform/browser/files.ts';
  import Weights from '../answer/Weights.svelte';
  import { useSession } from '../session/session.ts';
  import FileButton from '../shared/FileButton.svelte';
  import SettingField from '../shared/SettingField.svelte';
  import type { Field } from '../shared/settings-form.ts';

  let { fields }: { fields: Field[] } = $props();

  const { preferences } = useSession();
  const chosen = $derived(preferences.saved.self_rag ?? {});
  const all = $derived(withPreset(chosen));
  const preset = $derived(chosen.preset ?? DEFAULT_PRESET);
  const changed = $derived(
    Object.entries(SELF_RAG_PRESETS[preset]).some(([key, value]) => all[key as 'k'] !== value),
  );
  let outcome: { text: string; failed: boolean } | null = $state.raw(null);

  function change(changed: SelfRagChoice): void {
    outcome = null;
    preferences.change({ self_rag: overlay(chosen, changed) });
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
      const { readSettings } = await import('../../answer/strategies/self-rag/file.ts');
      const { checkSettingsSize } = await import('../../answer/toolkit/settings-file.ts');
      const { decodeText } = await import('../../core/documents/decode.ts');
      const { name, size } = file!;
      checkSettingsSize(size, name);
      const text = decodeText(new Uint8Array(await file!.arrayBuffer()), name);
      preferences.change({ self_rag: readSettings(text, name) });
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

{#snippet some(keys: string[])}
  {#each fields.filter(({ key }) => keys.includes(key)) as field (field.key)}
    <SettingField {field} onchange={(changed) => ((outcome = null), preferences.change(changed))} />
  {/each}
{/snippet}

<div class="stack">
  <div class="columns" style:--column="13rem">
    <label class="field">
      Preset
      <select bind:value={() => (changed ? undefined : preset), (name) => change({ preset: name })}>
        {#if changed}<option value={undefined} disabled>{preset}, changed</option>{/if}
        {#each SELF_RAG_PRESET_NAMES as name (name)}<option value={name}>{name}</option>{/each}
      </select>
    </label>
    {@render some(['critic', 'support_by', 'utility_scale'])}
  </div>
  <Weights weights={all} onchange={change} />
  <div class="columns" style:--column="7.5rem">
    {@render some([
      'retrieval_threshold',
      'k',
      'beam',
      'max_segments',
      'segment_max_tokens',
      'max_retrievals',
    ])}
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
