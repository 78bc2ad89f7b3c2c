<!-- Questions to try, and what the answers come from. The last has no answer in the passages. -->
<script lang="ts">
  import { asking } from '../state/asking.svelte.ts';
  import { engine } from '../state/engine.svelte.ts';

  const EXAMPLES = [
    'What is the capital of Mongolia?',
    'What does Chile export?',
    'When did Kenya become independent?',
    'What is structuring, and what is the penalty for it?',
    'Can a bank tell a customer that it filed a SAR?',
    'Who won the 2018 World Cup?',
  ];

  function tryExample(question: string): void {
    asking.question = question;
    asking.submit();
    scrollTo(0, 0);
  }
</script>

<section class={['stack', { below: asking.preview }]} aria-labelledby="examples">
  <h2 id="examples" class="eyebrow">{asking.preview ? 'Try another' : 'Try one'}</h2>
  <ul class="plain row">
    {#each EXAMPLES as example (example)}
      <li>
        <button class="small" disabled={engine.busy} onclick={() => tryExample(example)}>
          {example}
        </button>
      </li>
    {/each}
  </ul>

  {#await engine.index() then { manifest }}
    <p class="small soft">
      Answers come from {manifest.passages.count.toLocaleString('en')} passages of {manifest.name}.
    </p>
  {:catch error}
    <p class="small" role="alert">{(error as Error).message}</p>
  {/await}
</section>

<style>
  .below {
    margin-top: 2rem;
  }
  button {
    border-color: var(--line);
    border-radius: 1.25rem;
    text-align: start;
  }
</style>
