<!-- One Run: the answer as it is written and checked, its passages, and how it came about. -->
<script lang="ts">
  import { caveats, tally, withReferences } from '../../strategies/describe.ts';
  import { STAGES } from '../shared/words.ts';
  import type { Answer } from '../state/asking.svelte.ts';
  import { engine } from '../state/engine.svelte.ts';
  import Actions from './Actions.svelte';
  import Passages from './Passages.svelte';
  import Sentences from './Sentences.svelte';
  import Trace from './Trace.svelte';

  let { answer, paired, first }: { answer: Answer; paired: boolean; first: boolean } = $props();

  const { run, stage, text, done } = $derived(answer);
  /** A new object at each click, so that a second click on one citation scrolls again. */
  let opened: { sentence: number; passage: number } | null = $state.raw(null);

  const writing = $derived(stage === 'draft' || stage === 'revise');
  const status = $derived.by(() => {
    if (!done) return writing && !text ? 'Reading the passages…' : `${STAGES[stage].doing}…`;
    if (run.stopped) return 'Stopped';
    return run.abstained ? 'No answer in the passages' : tally(run.sentences);
  });
  const evidence = $derived(
    run.sentences
      .filter((sentence, i) => (opened ? i === opened.sentence : sentence.verdict === 'supported'))
      .flatMap((sentence) => sentence.evidence),
  );
</script>

<div class={paired ? 'stack apart' : 'beside'}>
  <div class="stack apart">
    <article class="card stack" data-run={done ? 'live' : undefined} aria-busy={!done}>
      <header class="row">
        <h2 class="eyebrow">Answer{paired ? `: ${run.strategy}` : ''}</h2>
        <p class={['small soft', { working: !done }]} role="status">{status}</p>
      </header>

      <div class="prose" dir="auto">
        {#if run.sentences.length > 0}
          <Sentences {run} {opened} onopen={(citation) => (opened = citation)} />
        {:else}
          <p class="soft">{(writing && text) || run.answer}</p>
        {/if}
      </div>
      {#if !done && stage === 'critique' && text}<p class="small soft">{text}</p>{/if}

      {#if done}
        {#each caveats(run) as caveat (caveat)}<p class="caveat small">{caveat}</p>{/each}
        {#if engine.keywordOnly}
          <p class="caveat small">Search was by keyword only. {engine.keywordOnly}</p>
        {/if}
        <Actions
          text={withReferences(run)}
          strategy={run.strategy}
          comparable={first && !run.stopped}
        />
      {/if}
    </article>
    {#if done}<Trace {run} />{/if}
  </div>

  <Passages
    passages={run.passages}
    heading={paired ? `Passages: ${run.strategy}` : 'Passages the model was given'}
    cited={run.sentences.flatMap((sentence) => sentence.citations)}
    {evidence}
    {opened}
  />
</div>

<style>
  .apart {
    gap: 1.5rem;
  }
  article {
    gap: 1rem;
    padding: clamp(1.1rem, 3vw, 1.75rem);
  }
  header {
    justify-content: space-between;
  }
  .prose {
    min-height: 1.75em;
    font: clamp(1.15rem, 2.5vw, 1.35rem) / 1.75 var(--serif);
  }
  .prose p {
    white-space: pre-line;
  }
  .caveat {
    padding-inline-start: 0.75rem;
    border-inline-start: 3px solid var(--doubt);
  }
  .working::before {
    content: '';
    display: inline-block;
    width: 0.5rem;
    height: 0.5rem;
    margin-inline-end: 0.5rem;
    border-radius: 50%;
    background: var(--accent);
  }
  @media (prefers-reduced-motion: no-preference) {
    .working::before {
      animation: pulse 0.7s infinite alternate;
    }
  }
  @keyframes pulse {
    to {
      opacity: 0.2;
    }
  }
</style>
