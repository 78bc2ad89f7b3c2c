<!-- What flare, crag or best-of-n did. -->
<script lang="ts">
  import {
    describeGrading,
    describeLookup,
    describeSamples,
    figure,
    loopStory,
  } from '../../answer/describe-loops.ts';
  import type { Grade, Run } from '../../answer/run.ts';
  import Diff from './Diff.svelte';

  let { run }: { run: Run } = $props();

  const { lookups, grading, samples } = $derived(run);

  function useOf({ passage, kept }: Grade): string {
    if (passage === null) return 'Left out';
    const read = kept.reduce((sum, { start, end }) => sum + end - start, 0);
    const share = Math.round((100 * read) / (run.passages[passage - 1]?.text.length || 1));
    return `[${passage}], ${share > 97 ? 'whole' : `${share}% of it`}`;
  }
</script>

{#if lookups}
  {#each lookups as lookup, i (i)}
    <p>{describeLookup(lookup)}</p>
    <p class="soft" dir="auto">Searched for “{lookup.query}”</p>
    {#if lookup.after !== null && lookup.after !== lookup.before}<Diff
        before={lookup.before}
        after={lookup.after}
      />{/if}
  {:else}
    <p>{loopStory(run).join(' ')}</p>
  {/each}
{:else if grading}
  <p>{describeGrading(grading).join(' ')}</p>
  {#if grading.grades.length > 0}
    <table>
      <thead><tr><th>Passage</th><th>Grade</th><th>Read as</th></tr></thead>
      <tbody>
        {#each grading.grades as grade, i (i)}
          <tr class={{ soft: grade.passage === null }}>
            <td dir="auto">{grade.title || grade.id}{grade.search > 1 ? ' (new search)' : ''}</td>
            <td>{figure(grade.relevance)}</td>
            <td>{useOf(grade)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="soft">
      Graded by {grading.grader}: good from {run.settings.upper}, poor under {run.settings.lower}.
    </p>
  {/if}
{:else if samples}
  <p>{describeSamples(samples)}</p>
  <table>
    <thead><tr><th>Answer</th><th>Supported</th></tr></thead>
    <tbody>
      {#each samples as { text, supported, failed, kept }, i (i)}
        <tr class={{ soft: !kept }}>
          <td dir="auto">{i + 1}. {text}</td>
          <td>{supported} of {supported + failed}{kept ? ', kept' : ''}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th {
    font-weight: 600;
  }
  th,
  td {
    padding: 0.3rem 0;
    border-bottom: 1px solid var(--line);
    text-align: start;
    vertical-align: baseline;
  }
  td:first-child {
    overflow-wrap: anywhere;
  }
  :is(th, td):not(:first-child) {
    padding-inline-start: 1rem;
    text-align: end;
    white-space: nowrap;
    font-variant-numeric: tabular-nums;
  }
</style>
