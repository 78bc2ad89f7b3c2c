<!-- A part of the form that files can be dropped on. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { dropped, type Picked } from '../shared/dropped.ts';

  let { ondrop, children }: { ondrop: (files: Picked[]) => void; children: Snippet } = $props();

  let over: boolean = $state(false);

  /** Also for the window, where a file that misses its box would otherwise replace the page. */
  function hasFiles(event: DragEvent): boolean {
    const has = event.dataTransfer?.types.includes('Files') ?? false;
    if (has) event.preventDefault();
    return has;
  }

  function drop(event: DragEvent): void {
    over = false;
    if (hasFiles(event)) void dropped(event.dataTransfer!).then(ondrop);
  }
</script>

<svelte:window ondragover={hasFiles} ondrop={hasFiles} />

<div
  class={['stack', { over }]}
  role="presentation"
  ondragover={(event) => (over = hasFiles(event))}
  ondragleave={() => (over = false)}
  ondrop={drop}
>
  {@render children()}
</div>

<style>
  div {
    gap: 0.4rem;
    border-radius: 0.5rem;
  }
  .over {
    outline: 2px dashed var(--accent);
    outline-offset: 0.4rem;
  }
</style>
