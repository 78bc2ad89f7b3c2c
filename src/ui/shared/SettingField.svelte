<!-- One setting of the form. A number is passed on only while it is within its limits. -->
<script lang="ts">
  import type { Preferences } from '../../library/preferences.ts';
  import type { Field } from './settings-form.ts';

  interface Props {
    field: Field;
    disabled?: boolean;
    onchange: (changed: Partial<Preferences>) => void;
  }
  let { field, disabled, onchange }: Props = $props();

  /** A menu with no value reports one as it appears. That is nobody's choice. */
  function choose(value: unknown): void {
    if (value !== field.value) onchange(field.changeTo(value));
  }
</script>

<label class="field">
  {field.label}
  {#if field.limits}
    <input
      type="number"
      required
      min={field.limits[0]}
      max={field.limits[1]}
      step={field.whole ? 1 : 'any'}
      value={field.value}
      onchange={({ currentTarget: input }) => {
        if (input.reportValidity()) onchange(field.changeTo(input.valueAsNumber));
      }}
    />
  {:else}
    <select {disabled} bind:value={() => field.value, choose}>
      {#each field.options as [value, words] (words)}<option {value}>{words}</option>{/each}
    </select>
  {/if}
</label>
