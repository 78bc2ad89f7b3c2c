<!-- A lesson's evidence. Any sentences to judge come first, and the figures only once that is done. -->
<script lang="ts">
  import { writeSentence } from '../../core/text/answer.ts';
  import { agreementTable, type Evidence } from '../../lab/lessons/evidence.ts';
  import Diff from '../answer/Diff.svelte';
  import Table from '../lab/Table.svelte';

  interface Props {
    evidence: Evidence;
    guide: string;
    judged: Record<string, boolean>;
    /** Whether the figures are on show. The judgements are then final. */
    revealed: boolean;
    onjudge: (claim: string, supported: boolean) => void;
    onreveal: () => void;
  }
  let { evidence, guide, judged, revealed, onjudge, onreveal }: Props = $props();

  const { about, caveats, tables, claims, examples } = $derived(evidence);
  const left = $derived(claims.filter(({ key }) => !(key in judged)).length);
</script>

<div class="stack loose findings">
  {#if claims.length > 0}
    <p>
      Does the cited passage say all that the sentence says? Go by the passage alone, not by what
      you know.
    </p>
  {/if}
  {#each claims as { key, question, sentence, sources }, i (key)}
    <fieldset class="card stack">
      <legend class="unseen">Sentence {i + 1}</legend>
      <p class="small soft" dir="auto">{i + 1} of {claims.length}. {question}</p>
      <p class="prose" dir="auto">{writeSentence(sentence)}</p>
      {#each sources as { title, text }, n (n)}
        <blockquote class="small" dir="auto">
          <strong>[{sentence.citations[n]}] {title}.</strong>
          {text}
        </blockquote>
      {/each}
      <div class="row choices">
        {#each [true, false] as supported (supported)}
          <label>
            <input
              type="radio"
              name="claim-{i}"
              checked={judged[key] === supported}
              disabled={revealed}
              onchange={() => onjudge(key, supported)}
            />
            {supported ? 'Supported' : 'Not supported'}
          </label>
        {/each}
      </div>
    </fieldset>
  {/each}

  {#if !revealed}
    <div class="row">
      <button class="primary" disabled={left > 0} onclick={onreveal}>Show the verdicts</button>
      <p class="soft" role="status">
        {left > 0 ? `Judge ${left} more first.` : 'Your judgements will then be final.'}
      </p>
    </div>
  {:else}
    {#if claims.length > 0}<Table
        table={agreementTable(claims, judged)}
        within="this lesson"
      />{/if}
    <p>{guide}</p>
    {#each tables as table (table.title)}<Table {table} within="this lesson" />{/each}
    <p class="small soft">{about}</p>
    {#each caveats as caveat (caveat)}<p class="small caveat">{caveat}</p>{/each}
    {#each examples as { change, run } (change)}
      <div class="stack">
        <h3>An answer that self-critique {change}</h3>
        <p dir="auto">{run.question}</p>
        <blockquote class="small" dir="auto">
          <strong>Its feedback to itself:</strong>
          {run.rounds[0]?.critique?.text}
        </blockquote>
        <Diff before={run.draft?.text ?? ''} after={run.answer} />
      </div>
    {/each}
  {/if}
</div>

<style>
  .findings {
    margin-top: -0.75rem;
  }
  label:has(:checked:disabled) {
    font-weight: 600;
  }
  .choices {
    gap: 0.5rem 1.5rem;
  }
</style>
