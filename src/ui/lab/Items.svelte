<!-- Every item against every condition. A cell opens that run's trace. -->
<script lang="ts">
  import { count } from '../../core/text/units.ts';
  import { conditionTerm, meaningOf } from '../../lab/glossary.ts';
  import { changeOf } from '../../lab/report/compare.ts';
  import { byItem, type Study } from '../../lab/report/exports.ts';
  import type { Group } from '../../lab/report/groups.ts';
  import { FIGURE, MEASURES } from '../../lab/report/measures.ts';
  import type { Result } from '../../lab/results.ts';
  import Scroller from './Scroller.svelte';
  import TraceDialog from './TraceDialog.svelte';

  interface Props {
    study: Study;
    group: Group;
    reference: string;
    within: string;
  }
  let { study, group, reference, within }: Props = $props();

  const PAGE = 10;
  const FILTERS = { all: 'All items', helped: 'Helped', harmed: 'Harmed', failed: 'Failed' };
  const SIGNS = { helped: '▲', harmed: '▼' };
  const GRADES = { right: '✓', wrong: '✗', unreadable: '?' };

  let filter: keyof typeof FILTERS = $state('all');
  let page: number = $state(0);
  let opened: { results: Result[]; first: Result; study: Study } | null = $state.raw(null);

  const names = $derived([...group.conditions.keys()]);
  const cited = $derived(group.experiments[0].task === 'cited');
  const all = $derived(byItem(group));
  const items = $derived(
    filter === 'all'
      ? all
      : all.filter((results) => results.some((r) => fate(r, results) === filter)),
  );
  const pages = $derived(Math.max(1, Math.ceil(items.length / PAGE)));
  const at = $derived(Math.min(page, pages - 1));

  function fate(result: Result, results: Result[]): string {
    if (!result.cost) return 'failed';
    const before = cited ? results.find(({ strategy }) => strategy === reference) : result;
    return before ? changeOf(result, before) : 'same';
  }

  function summary(result: Result): string {
    const { cost, outcomes, answer } = result;
    if (!cost) return 'Failed';
    if (outcomes) return outcomes.map((outcome) => GRADES[outcome]).join(' ');
    if (answer!.abstained) return 'Declined';
    if (answer!.unanswerable) return 'Answered';
    const shown = [MEASURES.citation_f1, MEASURES.str_em]
      .map(([, read]) => read(result))
      .filter((value) => value !== undefined);
    return shown.map((value) => Math.round(FIGURE(value))).join(' / ');
  }
</script>

<div class="stack tight">
  <div class="row spread">
    <h3>Items</h3>
    <select
      class="small"
      aria-label="Items to show: {within}"
      bind:value={filter}
      onchange={() => (page = 0)}
    >
      {#each Object.entries(FILTERS) as [value, text] (value)}<option {value}>{text}</option>{/each}
    </select>
  </div>
  <Scroller label="Items: {within}">
    <thead>
      <tr>
        <th scope="col">Question</th>
        {#each names as name (name)}
          <th
            scope="col"
            class="figure"
            title={meaningOf(conditionTerm(name, group.experiments[0].task))}
          >
            {name.replaceAll(':', ' ')}
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each items.slice(at * PAGE, (at + 1) * PAGE) as results (results[0]!.item_id)}
        {const { question, item_id } = $derived(results[0]!)}
        <tr>
          <th scope="row">
            <span class="question" dir="auto">
              {#if results.some(({ answer }) => answer?.unanswerable)}<em class="soft">
                  Unanswerable:
                </em>{/if}
              {cited ? question : `${item_id}: ${question}`}
            </span>
          </th>
          {#each names as name (name)}
            {const result = $derived(results.find(({ strategy }) => strategy === name))}
            <td class="figure">
              {#if result}
                {const change = $derived(fate(result, results))}
                <button
                  class={change}
                  aria-haspopup="dialog"
                  onclick={() => (opened = { results, first: result, study })}
                >
                  {#if change === 'helped' || change === 'harmed'}
                    <span class="sign" role="img" aria-label={change}>{SIGNS[change]}</span>
                  {/if}
                  {summary(result)}
                </button>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </Scroller>
  <div class="row spread small">
    <p class="soft">
      {count(items.length, 'item')}.
      {cited
        ? 'A cell is a run’s citation F1, and its STR-EM if answers are known'
        : '✓ right, ✗ wrong, ? unreadable, by iteration'}; ▲ helped, ▼ harmed. Choose one to see its
      trace.
    </p>
    {#if pages > 1}
      <div class="row">
        <button disabled={at === 0} onclick={() => (page = at - 1)}>Previous</button>
        <span class="soft">{at + 1} of {pages}</span>
        <button disabled={at === pages - 1} onclick={() => (page = at + 1)}>Next</button>
      </div>
    {/if}
  </div>
</div>

{#if opened}<TraceDialog {...opened} onclose={() => (opened = null)} />{/if}

<style>
  .question {
    display: -webkit-box;
    min-width: min(13rem, 32vw);
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  td button {
    min-width: 3.25rem;
    padding: 0.15rem 0.5rem;
    border-color: var(--line);
    max-width: none;
    white-space: nowrap;
  }
  .sign {
    font-size: 0.7em;
  }
  .helped {
    color: var(--good);
    background: var(--good-wash);
  }
  .harmed,
  .failed {
    color: var(--bad);
    background: var(--bad-wash);
  }
</style>
