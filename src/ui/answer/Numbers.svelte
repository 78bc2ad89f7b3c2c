<!-- A Run's figures: the trigger's readings, each sentence's support, timings and cost. -->
<script lang="ts">
  import { msByStage } from '../../answer/describe.ts';
  import type { Run } from '../../answer/run.ts';
  import { writeSentence, type CitedSentence } from '../../core/text/answer.ts';
  import { count, formatMs } from '../../core/text/units.ts';
  import { RETRIEVAL_WORDS, STAGES } from '../shared/words.ts';

  let { run }: { run: Run } = $props();

  const stages = $derived(msByStage(run));
  const total = $derived(stages.reduce((sum, [, ms]) => sum + ms, 0));
  const claims = $derived(run.sentences.filter(({ verdict }) => verdict !== 'no-claim'));
</script>

{#snippet scores(caption: string, rows: (CitedSentence & { score: number })[])}
  {#if rows.length > 0}
    <table class="figures">
      <caption>{caption}</caption>
      <tbody>
        {#each rows as row, i (i)}
          <tr><th scope="row">{writeSentence(row)}</th><td>{row.score.toFixed(2)}</td></tr>
        {/each}
      </tbody>
    </table>
  {/if}
{/snippet}

<details>
  <summary class="soft">
    Scores and timings: {count(run.usage.calls, 'model call')}, {formatMs(total)}
  </summary>
  <div class="stack">
    {#each run.rounds as { reading }, i (i)}
      {@render scores(
        `The ${reading.trigger} trigger’s reading (it fires below ${reading.threshold})`,
        reading.sentences,
      )}
    {/each}
    {@render scores(
      'The verifier’s support for the final answer, from 0 to 1',
      claims.map((sentence) => ({ ...sentence, score: sentence.support })),
    )}
    <table class="figures">
      <caption>Time in each stage</caption>
      <tbody>
        {#each stages as [stage, ms] (stage)}
          <tr>
            <th scope="row" class="stage">{STAGES[stage].noun}</th>
            <td class="track" aria-hidden="true">
              <div style:width="{(100 * ms) / total}%"></div>
            </td>
            <td>{formatMs(ms)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="soft">
      {run.models.generator} on {run.models.runtime} read {count(run.usage.prompt_tokens, 'token')} and
      wrote {run.usage.completion_tokens}. Verified by {run.models.verifier}{run.models.heads &&
        `, with heads ${run.models.heads}`}. {RETRIEVAL_WORDS[run.retrieval]}
      {#if run.models.reranker}Reranked by {run.models.reranker}.{/if} Seed {run.seed}.
    </p>
  </div>
</details>

<style>
  .stack {
    gap: 1rem;
    padding-top: 0.75rem;
  }
  caption {
    padding-bottom: 0.25rem;
    text-align: start;
  }
  th {
    font-weight: inherit;
  }
  .stage {
    white-space: nowrap;
  }
  .track {
    width: 100%;
  }
  .track div {
    min-width: 2px;
    height: 0.4rem;
    border-radius: 0.2rem;
    background: var(--accent);
  }
</style>
