<!-- Which column of a data file holds what. It starts open if any went unused. -->
<script lang="ts">
  import { ROLES, type Mapping, type Role } from '../../lab/datasets/columns.ts';
  import type { StudyChoices } from './form.svelte.ts';

  interface Props {
    file: NonNullable<StudyChoices['file']>;
    onchange: (columns: Mapping) => void;
  }
  let { file, onchange }: Props = $props();

  const WORDS: Record<Role, string> = {
    id: 'Id',
    question: 'Questions',
    answer: 'Expected answers',
    passages: 'Passages',
    title: 'The passage’s title',
    passage_id: 'Relevant passages',
    unanswerable: 'Should be declined',
  };
  const found = $derived(file.dataset?.columns);
</script>

<details class="small" open={!found || found.unused.length > 0 || Boolean(found.chosen)}>
  <summary class="soft">Which column is which</summary>
  <div class="columns" style:--column="9rem">
    {#each ROLES as role (role)}
      <label class="field">
        {WORDS[role]}
        <select
          bind:value={
            () => file.columns[role] ?? found?.taken[role]?.[0] ?? '',
            (name: string) => onchange({ ...file.columns, [role]: name })
          }
        >
          <option value="">{found || role in file.columns ? 'None' : 'Choose'}</option>
          {#each file.names as name (name)}<option value={name}>{name}</option>{/each}
        </select>
      </label>
    {/each}
  </div>
</details>
