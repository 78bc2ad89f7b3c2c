<!-- How many claims are supported, how far the check has got, and the way through the others. -->
<script lang="ts">
  import { countsOf, summaryOf } from '../../core/report/describe.ts';
  import { canAccept, type Report } from '../../core/report/model.ts';
  import { count } from '../../core/text/units.ts';
  import { useSession, useState } from '../session/session.ts';
  import { Checking } from './checking.svelte.ts';

  interface Props {
    report: Report;
    isBusy: boolean;
    /** The positions of the claims that need attention. */
    open: readonly number[];
    onstep: (forwards: boolean) => void;
  }
  let { report, isBusy, open, onstep }: Props = $props();

  const { loaded } = useSession();
  const checking = useState(Checking);
  const { job } = checking;
  const { claims, supported, byMe, mendable, unchecked } = $derived(countsOf(report));
  const offers = $derived(
    report.claims.filter((claim) => canAccept(claim) && !claim.accepted).length,
  );
  const at = $derived(open.indexOf(checking.selected!));

  let header: HTMLElement;
  let hasScrolled = false;
  $effect(() => {
    if (hasScrolled || job.phase !== 'running') return;
    hasScrolled = true;
    if (header.getBoundingClientRect().top > 0) header.scrollIntoView({ block: 'start' });
  });
</script>

<header class="stack" bind:this={header}>
  <div class="row spread">
    <div class="row">
      <h2 aria-live={isBusy ? 'off' : 'polite'}>
        {isBusy ? `${supported} supported so far` : summaryOf(report)}
      </h2>
      {#if job.active}
        <span class="small soft working">
          {job.phase === 'running'
            ? `Checking ${Math.min(claims, claims - unchecked + 1)} of ${claims}`
            : 'Starting the verifier'}
        </span>
        <button class="small" disabled={job.stopping} onclick={() => job.stop()}>Stop</button>
      {:else if unchecked > 0 && !isBusy && job.phase === 'idle'}
        <button class="small primary" disabled={loaded.busy} onclick={() => checking.goOn()}>
          Go on
        </button>
      {/if}
    </div>
    <div class="row small">
      {#if offers > 0}
        <button class="quiet" onclick={() => checking.acceptAll()}>
          Accept all that confirm{mendable > 0 ? ` (+${mendable})` : ''}
        </button>
      {/if}
      {#if open.length > 0}
        <span class="soft">
          {at < 0 ? count(open.length, 'claim') : `${at + 1} of ${open.length}`} to look at
        </span>
        <button aria-keyshortcuts="p" onclick={() => onstep(false)}>
          Previous <kbd aria-hidden="true">P</kbd>
        </button>
        <button aria-keyshortcuts="n" onclick={() => onstep(true)}>
          Next <kbd aria-hidden="true">N</kbd>
        </button>
      {/if}
    </div>
  </div>
  <div
    class="bar"
    role="progressbar"
    aria-label="Claims with a verdict"
    aria-valuemax={claims}
    aria-valuenow={claims - unchecked}
  >
    <span class="supported" style:flex-grow={supported}></span>
    <span class="mine" style:flex-grow={byMe}></span>
    <span class="open" style:flex-grow={open.length}></span>
    <span style:flex-grow={unchecked}></span>
  </div>
</header>

<style>
  header {
    gap: 0.5rem;
    padding-block: 0.75rem 0.5rem;
    background: var(--paper);
    position: sticky;
    z-index: 2;
    top: 0;
  }
  h2 {
    font: 600 1.25rem var(--serif);
  }
  kbd {
    margin-inline-start: 0.15rem;
    padding: 0 0.3rem;
    font: 0.7rem var(--sans);
    color: var(--soft);
    border: 1px solid var(--line);
    border-radius: 0.25rem;
  }
  .bar {
    display: flex;
    height: 0.35rem;
    overflow: hidden;
    background: var(--line);
    border-radius: 1rem;
  }
  .supported {
    background: var(--good);
  }
  .mine {
    background: var(--accent);
  }
  .open {
    background: var(--heat);
  }
  @media (any-pointer: coarse), (max-width: 40rem) {
    kbd {
      display: none;
    }
  }
  @media (max-width: 40rem) {
    header {
      position: static;
    }
  }
</style>
