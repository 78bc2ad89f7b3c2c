<!-- Real Runs, recorded earlier, to explore with no download. -->
<script lang="ts">
  import { messageOf } from '../../core/errors.ts';
  import {
    RECORDING_ADDRESS,
    RECORDING_NAMES,
    RECORDINGS,
    type Recording,
    type RecordingName,
  } from '../../library/recordings.ts';
  import { fetchSiteFile } from '../../platform/browser/site-file.ts';
  import { RECORDING_FOLDER } from '../session/addresses.ts';
  import Recorded from './Recorded.svelte';

  /** Whether it stands below other content, and so has to be scrolled to. */
  let { below }: { below: boolean } = $props();

  const linked = (): RecordingName | undefined =>
    RECORDING_NAMES.find((name) => location.hash === RECORDING_ADDRESS + name);

  let chosen: RecordingName = $state(linked() ?? 'compared');
  let shown: { name: RecordingName; recording: Recording } | null = $state.raw(null);
  let problem: string = $state('');
  let section: HTMLElement;

  async function show(name: RecordingName): Promise<void> {
    [chosen, problem] = [name, ''];
    try {
      const file = await fetchSiteFile(`${RECORDING_FOLDER}${name}.json`, 'the recording');
      const recording = JSON.parse(await file.text()) as Recording;
      if (chosen === name) shown = { name, recording };
    } catch (error) {
      if (chosen === name) [shown, problem] = [null, messageOf(error)];
    }
  }

  function choose(name: RecordingName): void {
    history.replaceState(null, '', RECORDING_ADDRESS + name);
    void show(name);
  }

  async function follow(): Promise<void> {
    const name = linked();
    await show(name ?? chosen);
    if (name && below) requestAnimationFrame(() => section?.scrollIntoView());
  }

  void follow();
</script>

<svelte:window onhashchange={follow} />

<section class="stack" aria-labelledby="recordings" bind:this={section}>
  <div class="row spread head">
    <h2 id="recordings">Real answers, no download</h2>
    <div class="row small tabs" role="group" aria-label="Recording to show">
      {#each RECORDING_NAMES as name (name)}
        <button aria-pressed={name === chosen} onclick={() => choose(name)}>
          {RECORDINGS[name].title}
        </button>
      {/each}
    </div>
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  {#if shown}{#key shown}<Recorded {...shown} />{/key}{/if}
</section>

<style>
  section {
    gap: 0.9rem;
    min-height: 24rem;
    padding-block: 1rem;
    border-top: 1px solid var(--line);
  }
  .head {
    gap: 0.5rem 2rem;
  }
  @media (max-width: 40rem) {
    section {
      gap: 0.6rem;
      padding-top: 0.6rem;
    }
    h2 {
      font-size: 1rem;
    }
    /* One row that scrolls, and runs off the edge to show that it does. */
    .tabs {
      flex-wrap: nowrap;
      margin-inline: -1rem;
      padding-inline: 1rem;
      overflow-x: auto;
      scrollbar-width: none;
    }
    .tabs button {
      flex: none;
      outline-offset: -2px;
    }
  }
</style>
