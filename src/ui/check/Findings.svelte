<!-- A checked report as a document, with the evidence for one claim beside it. -->
<script lang="ts">
  import { isOpen, standing, type Report } from '../../core/report/model.ts';
  import { useState } from '../session/session.ts';
  import { Checking } from './checking.svelte.ts';
  import ClaimPanel from './ClaimPanel.svelte';
  import Exports from './Exports.svelte';
  import { openingOf } from './opening.ts';
  import Parts from './Parts.svelte';
  import References from './References.svelte';
  import Summary from './Summary.svelte';

  let { report }: { report: Report } = $props();

  const checking = useState(Checking);
  const { claims, parts: whole, notes } = $derived(report);
  const STEP = 12;
  let drawn: number = $state(0);
  const { parts, isWhole } = $derived(openingOf(whole, drawn));
  $effect(() => {
    if (drawn === Infinity) return;
    // Once it is whole it stays so, even if an edit makes it longer.
    const more = isWhole ? Infinity : drawn + STEP;
    const timer = setTimeout(() => (drawn = more));
    return () => clearTimeout(timer);
  });

  const isBusy = $derived(checking.pending || checking.job.active);
  const isLive = $derived(isWhole && !isBusy && checking.job.phase !== 'consent');
  /** The positions of the claims that have a verdict, and of those that need attention. */
  const judged = $derived(
    claims.flatMap((claim, i) =>
      claim.finding && standing(claim)!.verdict !== 'no-claim' ? i : [],
    ),
  );
  const open = $derived(judged.filter((i) => isOpen(claims[i]!)));
  const shown = $derived(checking.selected ?? open[0] ?? judged[0]);

  let section: HTMLElement;

  function step(among: readonly number[], forwards: boolean): void {
    const from = checking.selected ?? (forwards ? -1 : Infinity);
    const next = forwards
      ? (among.find((i) => i > from) ?? among[0])
      : (among.findLast((i) => i < from) ?? among.at(-1));
    if (next === undefined) return;
    checking.selected = next;
    const mark = section.querySelector<HTMLElement>(`[data-claim="${next}"]`);
    mark?.focus({ preventScroll: true });
    mark?.scrollIntoView({ block: 'nearest' });
  }

  function press(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      target.closest('input, textarea, select, dialog')
    )
      return;
    const key = event.key.toLowerCase();
    const isArrow = key.startsWith('arrow') && target.matches('[data-claim]');
    if (isArrow) checking.selected = Number(target.dataset.claim);
    else if (!/^[npjk]$/.test(key)) return;
    event.preventDefault();
    step(isArrow ? judged : open, /^[nj]$|right|down/.test(key));
  }
</script>

<svelte:window onkeydown={press} />

<section
  class="stack"
  data-run={isLive ? 'live' : undefined}
  aria-busy={isBusy}
  bind:this={section}
>
  <Summary {report} {isBusy} {open} onstep={(forwards) => step(open, forwards)} />
  {#each notes as note, i (i)}<p class="caveat small">{note}</p>{/each}
  <References {report} disabled={isBusy} />
  <div class="beside">
    <article class="card roomy stack">
      <div class="document"><Parts {parts} {claims} {shown} /></div>
      <Exports {report} />
    </article>
    {#if shown !== undefined && claims[shown]}
      <aside class={{ asked: checking.selected !== null }} aria-label="Evidence">
        {#key claims[shown].key}<ClaimPanel
            {report}
            index={shown}
            {isBusy}
            onnext={open.length > 0 ? () => step(open, true) : undefined}
          />{/key}
      </aside>
    {/if}
  </div>
</section>

<style>
  .beside {
    gap: 1rem 1.5rem;
  }
  .document {
    font: 1.05rem / 1.7 var(--serif);
  }
  aside {
    padding: 1rem;
    overflow-y: auto;
    background: var(--card);
    border: 1px solid var(--line);
    border-radius: 0.75rem;
    overscroll-behavior: contain;
  }
  @media (min-width: 56rem) {
    aside {
      position: sticky;
      top: 5.25rem;
      max-height: calc(100dvh - 6rem);
    }
  }
  /* With no room beside the report, it rises from the foot of the window. */
  @media (max-width: 55.99rem) {
    .asked {
      position: fixed;
      z-index: 3;
      inset: auto 0 0;
      max-height: 48dvh;
      border-color: var(--edge);
      border-radius: 0.75rem 0.75rem 0 0;
      box-shadow: 0 -0.25rem 1rem rgb(0 0 0 / 0.15);
    }
    article:has(+ .asked) {
      margin-bottom: 40dvh;
    }
  }
</style>
