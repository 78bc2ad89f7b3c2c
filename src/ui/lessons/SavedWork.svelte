<!-- For a teacher: what this browser has kept, and the way to clear it. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { messageOf } from '../../core/errors.ts';
  import { LESSON_NAMES, LESSONS } from '../../lab/lessons/lessons.ts';
  import { progressOf } from '../../lab/lessons/sheet.ts';
  import { KeptExperiments } from '../lab/experiments.svelte.ts';
  import { useSession, useState } from '../session/session.ts';
  import { savedWork } from './saved-work.ts';
  import { Students } from './students.svelte.ts';

  const session = useSession();
  const students = useState(Students);
  const experiments = useState(KeptExperiments);
  onMount(() => void experiments.attempt(() => experiments.refresh()));

  const kinds = $derived(savedWork(session));
  let spared: string[] = $state.raw([]);
  /** The student whose work is to be removed, or `true` for all that is ticked. */
  let asking: string | boolean = $state(false);
  let problem: string = $state('');

  function workOf(id: string): string {
    const begun = LESSON_NAMES.flatMap((name, i) => {
      const progress = progressOf(students.sheetOf(name, id), LESSONS[name].questions.length);
      return progress ? `Lesson ${i + 1}: ${progress.toLowerCase()}` : [];
    });
    return begun.join(' · ') || 'No lesson begun';
  }

  async function clear(): Promise<void> {
    try {
      for (const kind of kinds.filter(({ name }) => !spared.includes(name))) await kind.clear();
      // The other places still hold what they last showed.
      location.reload();
    } catch (error) {
      problem = `Not everything was cleared. ${messageOf(error)}`;
    }
  }
</script>

<section class="stack" aria-labelledby="saved">
  <h2 class="serif" id="saved">Saved on this computer</h2>
  {#if students.all.length > 0}
    <ul class="plain card stack small">
      {#each students.all as { id, name } (id)}
        <li class="row">
          <p class="grow">
            <strong><bdi>{name.trim() || 'No name'}</bdi></strong>
            <span class="soft">{workOf(id)}</span>
          </p>
          {#if asking === id}
            <button class="danger" onclick={() => students.remove(id)}>
              Remove their work for good
            </button>
            <button onclick={() => (asking = false)}>Keep</button>
          {:else}
            <button
              class="quiet"
              aria-label="Remove {name.trim() || 'No name'}"
              onclick={() => (asking = id)}
            >
              Remove
            </button>
          {/if}
        </li>
      {/each}
    </ul>
  {/if}
  <fieldset class="columns small" style:--column="18rem">
    <legend class="unseen">What to clear</legend>
    {#each kinds as { name, count } (name)}
      <label>
        <input
          type="checkbox"
          bind:checked={
            () => !spared.includes(name),
            (on) => (spared = on ? spared.filter((other) => other !== name) : [...spared, name])
          }
        />
        {name}: {count.toLocaleString('en')}
      </label>
    {/each}
  </fieldset>
  <div class="row small">
    {#if asking === true}
      <button class="danger" disabled={session.loaded.busy} onclick={clear}>
        Clear what is ticked, for good
      </button>
      <button onclick={() => (asking = false)}>Keep</button>
    {:else}
      <button disabled={spared.length === kinds.length} onclick={() => (asking = true)}>
        {spared.length > 0 ? 'Clear what is ticked' : 'Clear it all'}
      </button>
    {/if}
    <p class="soft grow">Models and settings stay. Close Citeloop’s other tabs first.</p>
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
</section>

<style>
  fieldset {
    gap: 0.35rem 1.5rem;
  }
</style>
