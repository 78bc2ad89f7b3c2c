<!-- The answer to check, and what to check it against. -->
<script lang="ts">
  import { useSession, useState } from '../session/session.ts';
  import CollectionChoice from '../shared/CollectionChoice.svelte';
  import { Checking } from './checking.svelte.ts';

  const { inventory, library, loaded } = useSession();
  const checking = useState(Checking);
  const { job } = checking;

  /** Invented, with one fault of each kind. */
  const EXAMPLE = {
    answer:
      'The Tarn Library was founded by Mira Solen [1]. It opened in 1921 [1]. The reading room ' +
      'closes at 8 pm on weekdays [1]. Visitors can borrow up to six books. The library has a roof garden [2].',
    sources:
      '[1] Tarn Library: history\nMira Solen founded the Tarn Library with money from her shipyard. ' +
      'The library opened in 1911 and now holds 80,000 books.\n\n[2] Tarn Library: visiting\nOn ' +
      'weekdays the reading room is open until 8 pm. Visitors may borrow six books at a time.',
  };

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    checking.submit();
  }
</script>

<form class="stack" onsubmit={submit}>
  <div class="columns loose" style:--column="22rem">
    <div class="field">
      <label for="answer">Answer</label>
      <textarea
        id="answer"
        dir="auto"
        spellcheck="false"
        placeholder="With citations such as [1], or with none"
        bind:value={checking.answer}></textarea>
    </div>
    <div class="field">
      <div class="row spread">
        <label for="sources">Sources</label>
        <div class="row small against" role="radiogroup" aria-label="Check against">
          <label><input type="radio" value="pasted" bind:group={checking.against} /> Pasted</label>
          <label>
            <input type="radio" value="collection" bind:group={checking.against} /> The collection
          </label>
        </div>
      </div>
      <textarea
        id="sources"
        dir="auto"
        spellcheck="false"
        hidden={checking.against !== 'pasted'}
        placeholder="Start each source with its number, as [1], or leave a blank line between them"
        bind:value={checking.sources}></textarea>
      {#if checking.against === 'collection'}
        <div class="note stack">
          <p class="soft">
            Each sentence is looked up in {library.chosen?.name ??
              'the bundled collection: The World Factbook of 2015, and a primer on anti-money-laundering rules'}.
          </p>
          <CollectionChoice label="Look in" />
        </div>
      {/if}
    </div>
  </div>
  <div class="row">
    <button class="primary" disabled={loaded.busy}>Check</button>
    {#if job.active}
      <button type="button" disabled={job.stopping} onclick={() => job.stop()}>Stop</button>
    {:else if !checking.answer && !checking.sources}
      <button type="button" onclick={() => Object.assign(checking, EXAMPLE, { against: 'pasted' })}>
        Fill in an example
      </button>
    {/if}
    <span class="small soft verifier">
      Verifier: {inventory.verifier.name}. <a class="action" href="#/models">Change</a>
    </span>
  </div>
</form>

<style>
  .field {
    display: grid;
    grid-template-rows: auto 1fr;
    gap: 0.35rem;
  }
  label[for] {
    font-weight: 600;
  }
  .against {
    gap: 1rem;
  }
  textarea {
    min-height: 12rem;
    padding: 0.6rem 0.8rem;
    resize: vertical;
  }
  .verifier {
    margin-inline-start: auto;
  }
</style>
