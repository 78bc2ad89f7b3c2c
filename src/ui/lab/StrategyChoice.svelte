<!-- The conditions of a study, to tick. Those with settings of their own come from a preset, or are typed. -->
<script lang="ts">
  import { conditionTerm } from '../../lab/glossary.ts';
  import { useState } from '../session/session.ts';
  import Choice from '../shared/Choice.svelte';
  import { StudyChoices } from './form.svelte.ts';

  const form = useState(StudyChoices);
</script>

<fieldset>
  <legend class="eyebrow">Strategies to compare</legend>
  <div class="columns" style:--column="19rem">
    {#each form.offered as name (name)}
      {const { plain, text } = $derived(
        conditionTerm(name, form.reasoning ? 'reasoning' : 'cited'),
      )}
      <Choice
        group="strategy"
        several
        name={plain}
        badge={name}
        detail={text}
        chosen={form.conditions.includes(name)}
        onchoose={() => form.toggle(name)}
      />
    {/each}
  </div>
</fieldset>

<style>
  legend {
    margin-bottom: 0.75rem;
  }
  .columns {
    gap: 0.75rem 2rem;
  }
  .columns :global(.choice) {
    align-items: start;
  }
  .columns :global(input) {
    margin-top: 0.2rem;
  }
  .columns :global(.badge) {
    display: inline-block;
    white-space: normal;
  }
</style>
