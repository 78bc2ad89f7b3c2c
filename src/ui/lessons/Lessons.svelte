<!-- The Lessons place: the list, or the lesson that the address names. -->
<script lang="ts">
  import { LESSON_NAMES, LESSONS } from '../../lab/lessons/lessons.ts';
  import { progressOf } from '../../lab/lessons/sheet.ts';
  import { useState } from '../session/session.ts';
  import Lesson from './Lesson.svelte';
  import SavedWork from './SavedWork.svelte';
  import { Students } from './students.svelte.ts';
  import Who from './Who.svelte';

  const students = useState(Students);
  students.arrive();
  const open = LESSON_NAMES.find((name) => location.hash === `#/lessons/${name}`);
</script>

{#if open}
  <Lesson name={open} />
{:else}
  <div class="stack page">
    <div class="stack">
      <h1>Lessons</h1>
      <p class="soft">
        Three labs of about twenty minutes. You predict, look at real runs, explain, and get one
        page to hand in. They need no download, and you can repeat each on a model of your own.
      </p>
    </div>
    <Who />
    <ol class="plain stack">
      {#each LESSON_NAMES as name, i (name)}
        {const progress = $derived(
          students.current && progressOf(students.sheetOf(name), LESSONS[name].questions.length),
        )}
        <li class="card stack tight">
          <p class="eyebrow">Lesson {i + 1}{progress ? ` · ${progress}` : ''}</p>
          <h2 class="serif"><a class="action" href="#/lessons/{name}">{LESSONS[name].title}</a></h2>
          <p class="soft">{LESSONS[name].summary}</p>
        </li>
      {/each}
    </ol>
    <p class="soft">
      New to all this? First follow <a href="#/recorded/aml">one answer, step by step</a>.
    </p>
    <SavedWork />
  </div>
{/if}
