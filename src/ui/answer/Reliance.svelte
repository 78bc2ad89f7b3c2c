<!-- What one sentence relied on: the work of finding out, and then the heat map. -->
<script lang="ts">
  import { describeImplausible } from '../../answer/toolkit/reliance.ts';
  import { formatDuration } from '../../core/text/units.ts';
  import { STAND_IN } from '../../models/catalogue.ts';
  import { useSession, useState } from '../session/session.ts';
  import JobPanel from '../shared/JobPanel.svelte';
  import Passages from '../shared/Passages.svelte';
  import AttributionChoice from './AttributionChoice.svelte';
  import { Explaining, type Selection } from './explaining.svelte.ts';
  import Headway from './Headway.svelte';
  import HeatMap from './HeatMap.svelte';

  let { selection }: { selection: Selection } = $props();

  const { preferences, loaded } = useSession();
  const explaining = useState(Explaining);
  const { run, writer, sentence } = $derived(selection);
  const { job, result, headway, estimateMs, model } = $derived(explaining);
  const cited = $derived(run.sentences[sentence]!.citations);

  function useStandIn(): void {
    preferences.change({ attributor: 'stand-in' });
    explaining.begin();
  }

  function reveal(heading: HTMLElement): void {
    void sentence;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView({ block: 'nearest' });
  }
</script>

<section class="stack" aria-labelledby="reliance">
  <header class="row spread">
    <h2 id="reliance" class="eyebrow" tabindex="-1" {@attach reveal}>
      What sentence {sentence + 1} relied on
    </h2>
    <button class="small quiet slim" onclick={() => explaining.close()}>Close</button>
  </header>

  {#if result?.plausible}
    <HeatMap attribution={result} passages={run.passages} {sentence} {cited} />
  {:else}
    {#if result}
      <p class="problem small" role="alert">No heat map. {describeImplausible(result)}</p>
    {:else if job.phase === 'running' || job.phase === 'checking'}
      <div class="card stack small">
        <p class="working" role="status">
          {headway ? 'Following the answer back through the model' : 'Timing this device'}…
        </p>
        <Headway {headway}>
          <button disabled={job.stopping} onclick={() => job.stop()}>Cancel</button>
        </Headway>
      </div>
    {:else if job.phase === 'idle' && !job.failure}
      <div class="card row spread small">
        <p class="grow">
          {#if estimateMs}
            This takes about <strong>{formatDuration(estimateMs)}</strong> here, once for all sentences.
          {:else}
            Not measured yet.
          {/if}
        </p>
        <button
          class="primary"
          disabled={loaded.busy}
          onclick={() => explaining.begin(!!estimateMs)}
        >
          Start
        </button>
      </div>
    {:else}
      <JobPanel {job} purpose="explain" fixed />
    {/if}
    {#if job.phase === 'loading'}
      <p><button class="small quiet slim" onclick={() => job.stop()}>Cancel</button></p>
    {:else if model !== STAND_IN && !loaded.busy}
      <p>
        <button class="small quiet slim" onclick={useStandIn}>Use a small stand-in instead</button>
      </p>
    {/if}
    <Passages passages={run.passages} {cited} />
  {/if}

  <AttributionChoice {writer} />
</section>

<style>
  h2 {
    scroll-margin-bottom: 50vh;
  }
</style>
