<!-- The settings of a strategy that has a loop of its own. -->
<script lang="ts">
  import { LIMITS, settingsFor, type LoopName } from '../../answer/settings.ts';
  import { chosenFor, type Preferences } from '../../library/preferences.ts';
  import NumberField from '../shared/NumberField.svelte';
  import { choices } from '../state/preferences.svelte.ts';
  import SelfRagSettings from './SelfRagSettings.svelte';

  let { strategy }: { strategy: LoopName } = $props();

  type Key = keyof NonNullable<Preferences['loops']>;
  const FIELDS: Record<Exclude<LoopName, 'self-rag'>, [Key, string, 1 | 'any'][]> = {
    flare: [
      ['threshold', 'A word is unsure under', 'any'],
      ['searches', 'New searches, at most', 1],
    ],
    crag: [
      ['lower', 'A passage is poor under', 'any'],
      ['upper', 'A passage is good from', 'any'],
    ],
    'best-of-n': [['samples', 'Answers to compare', 1]],
  };

  const settings = $derived(settingsFor(strategy, chosenFor(strategy, choices.saved)));

  function limitsOf(key: Key): readonly [number, number] {
    if (key === 'lower') return [0, settings.upper!];
    return key === 'upper' ? [settings.lower!, 1] : LIMITS[key];
  }
</script>

{#if strategy === 'self-rag'}
  <SelfRagSettings />
{:else}
  <div>
    {#each FIELDS[strategy] as [key, label, step] (key)}
      <NumberField
        {label}
        {step}
        value={settings[key]!}
        limits={limitsOf(key)}
        onchange={(value) => choices.change({ loops: { ...choices.saved.loops, [key]: value } })}
      />
    {/each}
  </div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 11rem), 1fr));
    gap: 0.75rem 1rem;
  }
</style>
