<!-- A Run told one step at a time. Everything that it says of the Run is read from it. -->
<script lang="ts">
  import { describeResult, describeRound } from '../../answer/describe.ts';
  import type { Run } from '../../answer/run.ts';
  import { describeEdit } from '../../answer/strategies/auto/edits.ts';
  import { readAnswer, writeAnswer, writeSentence } from '../../core/text/answer.ts';
  import { count } from '../../core/text/units.ts';
  import Diff from '../answer/Diff.svelte';
  import Passages from '../shared/Passages.svelte';
  import Sentence from '../shared/Sentence.svelte';
  import { RETRIEVAL_WORDS } from '../shared/words.ts';

  let { run }: { run: Run } = $props();

  const STEPS = ['Search', 'Draft', 'Trigger', 'Repair', 'Verdicts'];
  let step: number = $state(0);
  let opened: { passage: number } | null = $state.raw(null);

  const found = $derived(run.passages.slice(0, run.shown));
  const drafted = $derived(readAnswer(run.draft?.text ?? '', found.length));
  const round = $derived(run.rounds[0]!);
  const cited = $derived(
    (step === 0 ? [] : step < 3 ? drafted : run.sentences).flatMap((s) => s.citations),
  );
</script>

<div class="beside">
  <article class="card roomy stack loose" data-run="recorded">
    <ol class="plain row small tabs">
      {#each STEPS as title, i (title)}
        <li>
          <button aria-current={i === step ? 'step' : undefined} onclick={() => (step = i)}>
            {i + 1}. {title}
          </button>
        </li>
      {/each}
    </ol>
    <div class="stack told" aria-live="polite">
      {#if step === 0}
        <h4>First, find passages</h4>
        <p>
          The model is not trusted to know banking law. A search picks {count(
            found.length,
            'passage',
          )} from the collection, and numbers them. {RETRIEVAL_WORDS[run.retrieval]} Read them: how would
          you answer?
        </p>
      {:else if step === 1}
        <h4>The model writes a draft</h4>
        <p>It is told to end each sentence with the number of the passage that says it.</p>
        <p class="prose">{writeAnswer(drafted)}</p>
        <p>It reads well. But does each cited passage really say that?</p>
      {:else if step === 2}
        <h4>A second model checks each citation</h4>
        <p>
          It scores how well the cited passages support the sentence. A sentence needs {round.reading.threshold?.toFixed(
            2,
          )}.
        </p>
        {#each round.reading.sentences as read (read.number)}
          <p class={['prose', read.flagged ? 'caveat' : 'sound']}>
            {writeSentence(read)}
            <strong class="small">
              {read.flagged ? 'Fails' : 'Passes'}, at {read.score.toFixed(2)}
            </strong>
          </p>
        {/each}
        <p>
          <strong>The trigger {round.reading.fired ? 'fires' : 'stays quiet'}.</strong>
          {describeRound(round, run)}
        </p>
      {:else if step === 3}
        <h4>Only what failed is repaired</h4>
        <p>
          The cheapest remedy comes first: another citation, then a new search, and only then a
          rewrite.
        </p>
        {#each run.edits ?? [] as edit, i (i)}<p>{describeEdit(edit)}</p>{/each}
        <Diff before={writeAnswer(drafted)} after={run.answer} />
      {:else}
        <h4>{describeResult(run)}</h4>
        {#each run.sentences as sentence, i (i)}
          <div class="prose">
            <Sentence
              {sentence}
              sources={run.passages}
              onopen={(passage) => (opened = { passage })}
            />
          </div>
        {/each}
        <p>
          It took {count(run.usage.calls, 'model call')}; Self-Refine takes three for every answer.
          The evidence is marked in the passages, so that you can judge for yourself. This is
          teaching material, not legal advice.
        </p>
      {/if}
    </div>
    <p>
      <button class="primary" onclick={() => (step = (step + 1) % STEPS.length)}>
        {step + 1 < STEPS.length ? `Next: ${STEPS[step + 1]!.toLowerCase()}` : 'Start again'}
      </button>
    </p>
  </article>
  <Passages
    passages={step < 3 ? found : run.passages}
    heading="Passages"
    {cited}
    {opened}
    evidence={step === 4 ? run.sentences.flatMap(({ evidence }) => evidence) : []}
  />
</div>

<style>
  .told {
    min-height: 9rem;
  }
  .prose strong {
    display: block;
    font-family: var(--sans);
  }
</style>
