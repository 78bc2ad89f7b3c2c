<!-- One item's stored runs, a condition at a time, with what the data set and the judge say of each. -->
<script lang="ts">
  import { parseRun } from '../../answer/run.ts';
  import { messageOf } from '../../core/errors.ts';
  import { marks } from '../../core/text/answer.ts';
  import type { Outcome, ScoredRun } from '../../lab/entries.ts';
  import { conditionTerm, meaningOf, MEASURE_WORDS } from '../../lab/glossary.ts';
  import { relevantShare } from '../../lab/metrics/labels.ts';
  import type { Study } from '../../lab/report/exports.ts';
  import { labelOf, MEASURES } from '../../lab/report/measures.ts';
  import type { Result } from '../../lab/results.ts';
  import RunView from '../answer/RunView.svelte';
  import { finished } from '../answer/shown.ts';
  import { showModal } from '../shared/modal.ts';
  import Iterations from './Iterations.svelte';

  interface Props {
    study: Study;
    results: Result[];
    first: Result;
    onclose: () => void;
  }
  let { study, results, first, onclose }: Props = $props();

  let shown: Result = $derived(first);
  let dialog: HTMLDialogElement;

  async function load(result: Result): Promise<Outcome> {
    const outcome = await study.open(result);
    return outcome.format === 'citeloop-run' ? { ...outcome, ...parseRun(outcome) } : outcome;
  }

  function facts({ gold, passages }: ScoredRun): [string, string][] {
    const numbers = (test: (id: string) => unknown): string =>
      marks(passages.flatMap(({ id }, i) => (test(id) ? [i + 1] : [])));
    const expected = gold.unanswerable
      ? 'To decline'
      : gold.answers?.map(([answer]) => answer).join('; ');
    const scores = (['str_em', 'citation_recall', 'citation_precision'] as const).map(
      (name): [string, string] => [
        `${MEASURE_WORDS[name][0]} (${labelOf(name)})`,
        MEASURES[name][1](shown)?.[0]?.toFixed(0) ?? '',
      ],
    );
    const all: [string, string][] = [
      ['Expected', expected ?? ''],
      ['Relevant passages', numbers((id) => relevantShare([id], gold))],
      ['Added distractors', numbers((id) => gold.distractors?.includes(id))],
      ...scores,
    ];
    return all.filter(([, value]) => value);
  }
</script>

<dialog bind:this={dialog} aria-labelledby="trace" {onclose} {@attach showModal}>
  <div class="stack">
    <div class="head">
      <h2 class="serif" id="trace" dir="auto">
        {first.answer ? first.question : `Item ${first.item_id}`}
      </h2>
      <button onclick={() => dialog.close()}>Close</button>
    </div>
    <div class="row small" role="group" aria-label="Strategy">
      {#each results as result (result.strategy)}
        <button class="quiet" aria-pressed={result === shown} onclick={() => (shown = result)}>
          {result.strategy}
        </button>
      {/each}
    </div>
    <p class="small soft">
      {meaningOf(conditionTerm(shown.strategy, shown.scores ? 'cited' : 'reasoning'))}
    </p>
    {#key shown}
      {#await load(shown) then outcome}
        {#if outcome.format === 'citeloop-run'}
          <dl class="row small">
            {#each facts(outcome) as [name, value] (name)}<div>
                <dt class="soft">{name}</dt>
                <dd>{value}</dd>
              </div>{/each}
          </dl>
          <RunView answer={finished(outcome)} />
          <p class="small soft">
            The verdicts are the verifier’s. The scores above are the judge’s, and may disagree.
          </p>
        {:else if outcome.format === 'citeloop-reasoning'}
          <Iterations run={outcome} />
        {:else}
          <p class="lines" dir="auto">{outcome.question}</p>
          <p class="problem">This run failed: {outcome.message}</p>
        {/if}
      {:catch error}
        <p class="problem" role="alert">{messageOf(error)}</p>
      {/await}
    {/key}
  </div>
</dialog>

<style>
  dialog {
    width: 72rem;
    height: 100%;
    max-height: calc(100% - 2rem);
    padding: clamp(1rem, 3vw, 2rem);
    border-radius: 1rem;
  }
  .head {
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: 1rem;
  }
  .head button {
    flex: none;
  }
  [aria-pressed='true'] {
    color: var(--on-accent);
    background: var(--accent);
    border-color: var(--accent);
  }
  dl {
    align-items: start;
    gap: 0.5rem 2rem;
  }
</style>
