<!-- The Ask place: the question, then one answer with its evidence, or two side by side. -->
<script lang="ts">
  import JobPanel from '../shared/JobPanel.svelte';
  import { asking } from '../state/asking.svelte.ts';
  import { engine } from '../state/engine.svelte.ts';
  import Passages from './Passages.svelte';
  import QuestionForm from './QuestionForm.svelte';
  import RunView from './RunView.svelte';

  const EXAMPLES = [
    'What is the capital of Mongolia?',
    'What does Chile export?',
    'When did Kenya become independent?',
    'What is structuring, and what is the penalty for it?',
    'Can a bank tell a customer that it filed a SAR?',
    'Who won the 2018 World Cup?',
  ];

  const { answers, preview, job } = $derived(asking);

  function tryExample(question: string): void {
    asking.question = question;
    asking.submit();
  }
</script>

{#snippet about()}
  {#await engine.index() then { manifest }}
    <p class="small soft">
      Answers come from {manifest.passages.count.toLocaleString('en')} passages of {manifest.name}.
    </p>
  {:catch error}
    <p class="small" role="alert">{(error as Error).message}</p>
  {/await}
{/snippet}

<div class={['stack place', !preview && 'page welcome']}>
  <div class={preview ? 'unseen' : 'stack'}>
    <h1>Answers you can check, sentence by sentence</h1>
    {#if !preview}
      <p class="lead soft">
        A small language model answers from passages and cites each sentence. A second model checks
        every citation. The answer is revised only when a check fails.
      </p>
    {/if}
  </div>

  <QuestionForm />

  {#if !preview}
    <JobPanel {job} purpose="answer" />
    <section class="stack" aria-labelledby="examples">
      <h2 id="examples" class="eyebrow">Try one</h2>
      <ul class="plain row">
        {#each EXAMPLES as example (example)}
          <li>
            <button
              class="example small"
              disabled={engine.busy}
              onclick={() => tryExample(example)}
            >
              {example}
            </button>
          </li>
        {/each}
      </ul>
      {@render about()}
    </section>
  {:else if answers.length === 0}
    <div class="beside">
      <div class="stack">
        <JobPanel {job} purpose="answer" />
        {#if job.phase === 'idle' && !job.failure}
          <p class="soft">No answer was written. The passages come from a search alone.</p>
        {/if}
      </div>
      <Passages passages={preview.hits} heading="Passages that match" />
    </div>
  {:else}
    {#if job.phase !== 'running'}<JobPanel {job} purpose="answer" />{/if}
    <div class={['answers', { pair: answers.length > 1 }]}>
      {#each answers as answer, column (`${column} ${answer.run.created}`)}
        <RunView {answer} paired={answers.length > 1} first={column === 0} />
      {/each}
    </div>
  {/if}
</div>

<style>
  .place {
    gap: 1.5rem;
  }
  .welcome {
    padding-top: clamp(0.5rem, 9vh, 6rem);
  }
  h1 {
    font-size: clamp(1.75rem, 5vw, 2.5rem);
  }
  .lead {
    font-size: 1.1rem;
  }
  .example {
    border-color: var(--line);
    border-radius: 1.25rem;
    text-align: start;
  }
  .answers,
  .place :global(.beside) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 2rem 2.5rem;
  }
  @media (min-width: 56rem) {
    .place :global(.beside) {
      grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    }
    .pair {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
</style>
