<!-- A checked answer beside its sources, and the ways to take the result away. -->
<script lang="ts">
  import { writeAnswer } from '../../core/text/answer.ts';
  import { tally, withAccepted, writeReport } from '../../core/verify/report.ts';
  import { download } from '../../platform/browser/files.ts';
  import { useState } from '../session/session.ts';
  import CopyButton from '../shared/CopyButton.svelte';
  import Passages from '../shared/Passages.svelte';
  import { Checking, type Result } from './checking.svelte.ts';
  import Finding from './Finding.svelte';

  let { result }: { result: Result } = $props();

  const checking = useState(Checking);
  const { accepted } = checking;
  const { findings, sources, total, done, notes, verifier } = $derived(result);
  let opened: { sentence: number; passage: number } | null = $state.raw(null);

  const isAccepted = (i: number): boolean => accepted.has(i);
  const sentences = $derived(withAccepted(findings, isAccepted));
  const best = $derived(withAccepted(findings, () => true));
  /** A passage that only comes close is left for the reader to accept by itself. */
  const confirmed = $derived(
    findings.flatMap(({ suggestion }, i) =>
      suggestion?.verdict === 'supported' && !accepted.has(i) ? [i] : [],
    ),
  );
  const evidence = $derived.by(() =>
    opened
      ? (sentences[opened.sentence]?.evidence ?? [])
      : best.flatMap((sentence) => (sentence.verdict === 'supported' ? sentence.evidence : [])),
  );
  const gain = $derived(confirmed.filter((i) => sentences[i]!.verdict !== 'supported').length);
  const status = $derived(
    done
      ? (tally(sentences) || 'No claims') + (gain > 0 ? `; ${gain} more with the suggestions` : '')
      : `Checking sentence ${Math.min(total, findings.length + 1)} of ${total}…`,
  );
  const report = $derived(writeReport(result, isAccepted, [`Checked by ${verifier}.`, ...notes]));
</script>

<div class="beside">
  <article class="card roomy stack" data-run={done ? 'live' : undefined} aria-busy={!done}>
    <header class="row spread" {@attach (header) => header.scrollIntoView({ block: 'nearest' })}>
      <h2 class="eyebrow">Verdicts</h2>
      <p class={['small soft', { working: !done }]} role="status">
        {status}
      </p>
    </header>
    {#each notes as note (note)}<p class="caveat small">{note}</p>{/each}

    <ol class="plain">
      {#each findings as finding, i (i)}
        <Finding
          {finding}
          {sources}
          number={i + 1}
          accepted={accepted.has(i)}
          ontoggle={() => accepted.delete(i) || accepted.add(i)}
          opened={opened?.sentence === i ? opened.passage : undefined}
          onopen={(passage) => (opened = { sentence: i, passage })}
        />
      {/each}
    </ol>

    {#if done && findings.length > 0}
      <div class="row small actions">
        {#if confirmed.length > 0}
          <button class="primary" onclick={() => confirmed.forEach((i) => accepted.add(i))}>
            Accept all that confirm
          </button>
        {/if}
        {#if findings.length === total}
          <CopyButton text={writeAnswer(sentences)} label="Copy answer" />
        {/if}
        <CopyButton text={report} label="Copy report" />
        <button
          class="quiet"
          onclick={() => download('citeloop-check.txt', 'text/plain', [report])}
        >
          Download report
        </button>
      </div>
    {/if}
  </article>

  <Passages
    passages={sources}
    heading="Source texts"
    cited={best.flatMap((sentence) => sentence.citations)}
    {evidence}
    {opened}
  />
</div>

<style>
  header {
    scroll-margin-bottom: 60vh;
  }
  .actions {
    margin-top: -0.75rem;
  }
</style>
