<!-- The experiments that this browser keeps. Those that are ticked make up the report. -->
<script lang="ts">
  import { count } from '../../core/text/units.ts';
  import { shortName } from '../../lab/report/groups.ts';
  import { useSession, useState } from '../session/session.ts';
  import Choice from '../shared/Choice.svelte';
  import FileButton from '../shared/FileButton.svelte';
  import { formatDate } from '../shared/words.ts';
  import { KeptExperiments, type Kept } from './experiments.svelte.ts';
  import { LabRuns } from './runs.svelte.ts';

  let { all }: { all: Kept[] } = $props();

  const { loaded } = useSession();
  const experiments = useState(KeptExperiments);
  const lab = useState(LabRuns);

  let deleting: string | null = $state(null);
  const { chosen, problem } = $derived(experiments);

  function tally({ experiment, results }: Kept): { lacking: boolean; detail: string } {
    const done = results.filter(({ cost }) => cost).length;
    const failed = results.length - done;
    const total = Math.max(results.length, experiment.items * experiment.strategies.length);
    const date = formatDate(experiment.created);
    const runs = `${done < total ? `${done} of ` : ''}${count(total, 'run')}${failed ? `, ${failed} failed` : ''}`;
    return {
      lacking: done < total,
      detail: [runs, experiment.strategies.join(', '), date].filter(Boolean).join(' · '),
    };
  }

  function toggle(id: string): void {
    experiments.choose(
      chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id],
    );
  }
</script>

<section class="stack" aria-labelledby="experiments">
  <div class="row spread">
    <h2 id="experiments">Experiments</h2>
    <div class="row small">
      <FileButton
        label="Open saved runs"
        multiple
        onpick={(files) => experiments.attempt(() => experiments.import(files))}
      />
    </div>
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  {#if all.length > 0}
    <ul class="plain card">
      {#each all as kept (kept.id)}
        {const { id, experiment, writer, recorded } = $derived(kept)}
        {const { lacking, detail } = $derived(tally(kept))}
        {const name = $derived(
          `${experiment.dataset.name}, ${shortName(experiment.models.generator)}`,
        )}
        <li class="row">
          <Choice
            group="experiment"
            several
            {name}
            {detail}
            badge={recorded && 'Recorded'}
            chosen={chosen.includes(id)}
            onchoose={() => toggle(id)}
          />
          <div class="row small">
            {#if deleting === id}
              <button
                class="danger"
                onclick={() => experiments.attempt(() => experiments.remove(id))}
                {@attach (button) => button.focus()}
              >
                Delete its runs for good
              </button>
              <button onclick={() => (deleting = null)}>Keep</button>
            {:else if !lab.running && !recorded}
              {#if lacking && writer}
                <button
                  class="primary"
                  disabled={loaded.busy}
                  aria-label="Resume {name}"
                  onclick={() => lab.resume(kept)}
                >
                  Resume
                </button>
              {:else if writer && experiment.version > 1}
                <button
                  class="quiet"
                  disabled={loaded.busy}
                  aria-label="Run again: {name}"
                  onclick={() => lab.resume(kept, true)}
                >
                  Run again
                </button>
              {/if}
              <button class="quiet" aria-label="Delete {name}" onclick={() => (deleting = id)}>
                Delete
              </button>
            {/if}
          </div>
        </li>
      {/each}
    </ul>
  {/if}
</section>

<style>
  ul {
    max-height: 22rem;
    overflow-y: auto;
  }
  .danger {
    color: var(--bad);
    border-color: var(--bad);
  }
</style>
