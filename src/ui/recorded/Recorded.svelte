<!-- One recording, under a label that says what made it and how it was picked. -->
<script lang="ts">
  import { RECORDINGS, type Recording, type RecordingName } from '../../library/recordings.ts';
  import RunView from '../answer/RunView.svelte';
  import { finished } from '../answer/shown.ts';
  import Unloaded from '../shared/Unloaded.svelte';
  import { modelName } from '../shared/words.ts';

  let { name, recording }: { name: RecordingName; recording: Recording } = $props();

  const { run, attribution, tried } = $derived(recording);
  let sentence: number = $state(0);
</script>

{#snippet heat()}
  <section class="stack">
    <div class="row spread">
      <h2 class="eyebrow">What sentence {sentence + 1} relied on</h2>
      {#if run.sentences.length > 1}
        <div class="row small tabs">
          {#each run.sentences.keys() as i (i)}
            <button
              aria-pressed={i === sentence}
              aria-label="Sentence {i + 1}"
              onclick={() => (sentence = i)}
            >
              {i + 1}
            </button>
          {/each}
        </div>
      {/if}
    </div>
    {#await import('../answer/HeatMap.svelte') then { default: HeatMap }}
      <HeatMap
        attribution={attribution!}
        passages={run.passages}
        {sentence}
        cited={run.sentences[sentence]!.citations}
      />
    {:catch}<Unloaded />{/await}
  </section>
{/snippet}

<h3 dir="auto"><span class="badge">Recording</span> {run.question}</h3>
{#if name === 'aml'}
  {@render label()}
  {#await import('./Steps.svelte') then { default: Steps }}<Steps {run} />{:catch}<Unloaded
    />{/await}
{:else}
  <RunView answer={finished(run)} beside={attribution && heat} under={label} />
{/if}

{#snippet label()}
  <p class="small soft label">
    {RECORDINGS[name].about}
    Written by {modelName(run.models.generator)} and checked by {modelName(run.models.verifier)},
    unedited.
    {#if tried > 1}It took {tried} questions to find one that shows this.{/if}
  </p>
{/snippet}

<style>
  h3 {
    font: 600 clamp(1.1rem, 3vw, 1.4rem) / 1.3 var(--serif);
  }
  .badge {
    margin-inline-end: 0.3rem;
    font-family: var(--sans);
    vertical-align: 0.2em;
  }
</style>
