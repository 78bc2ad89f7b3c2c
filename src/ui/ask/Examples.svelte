<!-- Questions to try, and what the answers come from. The last has no answer in the passages. -->
<script lang="ts">
  import { count } from '../../core/text/units.ts';
  import { useSession, useState } from '../session/session.ts';
  import { Asking } from './asking.svelte.ts';

  const { preferences, inventory, library, search, loaded } = useSession();
  const asking = useState(Asking);

  const EXAMPLES = [
    'What is the capital of Mongolia?',
    'What does Chile export?',
    'When did Kenya become independent?',
    'What is structuring, and what is the penalty for it?',
    'Can a bank tell a customer that it filed a SAR?',
    'Who won the 2018 World Cup?',
  ];

  const own = $derived(library.chosen?.id);
  $effect(() => void (own && search.warm(own)));

  function tryExample(question: string): void {
    asking.start(question);
    scrollTo(0, 0);
  }
</script>

{#if library.chosen}
  <p class={['small soft', { below: asking.thread.last }]}>
    Answers come from {count(library.chosen.passages, 'passage')} of {library.chosen.name}, in your
    <a href="#/library">Library</a>.
  </p>
{:else if library.loaded || !preferences.saved.collection}
  <section class={['stack', { below: asking.thread.last }]} aria-labelledby="examples">
    <h2 id="examples" class="eyebrow">{asking.thread.last ? 'Try another' : 'Try one'}</h2>
    <ul class="plain row">
      {#each EXAMPLES as example (example)}
        <li>
          <button class="small quiet" disabled={loaded.busy} onclick={() => tryExample(example)}>
            {example}
          </button>
        </li>
      {/each}
    </ul>

    {#await search.indexInfo() then { name, passages }}
      <p class="small soft">
        Answers come from {count(passages, 'passage')} of {name}. To ask your own documents, or see
        past answers, go to the <a href="#/library">Library</a>.
      </p>
    {:catch error}
      <p class="small" role="alert">{(error as Error).message}</p>
    {/await}
  </section>
{/if}
{#if inventory.supply.listing.collections?.length && !asking.thread.last}
  {#await import('../library/Offered.svelte') then { default: Offered }}<Offered />{/await}
{/if}

<style>
  .below {
    margin-top: 2rem;
  }
  button {
    border-radius: 1.25rem;
    text-align: start;
  }
</style>
