<!-- Who is at the computer: the choice among those with saved work, or the name of the one who is working. -->
<script lang="ts">
  import { useState } from '../session/session.ts';
  import { formatDate } from '../shared/words.ts';
  import { Students } from './students.svelte.ts';

  const students = useState(Students);
  const { current, all } = $derived(students);
</script>

{#if current}
  <div class="row note small">
    <label class="row">
      Your name
      <input
        type="text"
        dir="auto"
        autocomplete="off"
        maxlength="100"
        bind:value={() => current.name, (name: string) => students.note(name)}
      />
    </label>
    {#if all.length > 0}<button onclick={() => students.leave()}>Change student</button>{/if}
    {#if students.unsaved}
      <p class="caveat full">
        This browser will not keep your work. Hand it in before you leave the page.
      </p>
    {/if}
  </div>
{:else}
  <section class="card stack" aria-labelledby="who">
    <h2 class="serif" id="who">Who is working?</h2>
    <div><button class="primary" onclick={() => students.add()}>New student</button></div>
    <ul class="plain stack tight">
      {#each all as { id, name, seen } (id)}
        <li class="row">
          <button onclick={() => students.continueAs(id)}>
            Continue as <bdi>{name.trim() || 'a student with no name'}</bdi>
          </button>
          <span class="small soft">{seen ? formatDate(seen) : 'Saved earlier'}</span>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  label {
    max-width: 100%;
  }
</style>
