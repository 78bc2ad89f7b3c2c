<!-- One claim: its verdict and the reason, its evidence, and what the person can do about it. -->
<script lang="ts">
  import { BY_ME, describeSuggestion, reasonOf, verdictOf } from '../../core/report/describe.ts';
  import { canAccept, standing, type Report } from '../../core/report/model.ts';
  import { markdownOfClaim } from '../../core/report/write/markdown.ts';
  import { useSession, useState } from '../session/session.ts';
  import VerdictMark from '../shared/VerdictMark.svelte';
  import Working from '../shared/Working.svelte';
  import { Checking } from './checking.svelte.ts';
  import Evidence from './Evidence.svelte';

  interface Props {
    report: Report;
    index: number;
    isBusy: boolean;
    /** Goes to the next claim that needs attention. Absent if there is none. */
    onnext?: () => void;
  }
  let { report, index, isBusy, onnext }: Props = $props();

  const { loaded } = useSession();
  const checking = useState(Checking);
  const claim = $derived(report.claims[index]!);
  const { finding, accepted, byMe } = $derived(claim);
  const sentence = $derived(standing(claim));
  const offer = $derived(accepted ? null : finding?.suggestion);
  const isNews = $derived(offer && sentence!.verdict !== 'supported');
  /** The new wording, while it is being typed. */
  let wording: string | null = $state(null);

  /** The panel stays on this claim, even if it no longer needs attention. */
  function change(changes: Parameters<Checking['change']>[1]): void {
    checking.selected = index;
    checking.change(index, changes);
  }

  function startEditing(): void {
    [checking.selected, wording] = [index, markdownOfClaim(report, claim)];
  }

  function save(event: Event): void {
    event.preventDefault();
    if (isBusy || loaded.busy) return;
    if (wording !== markdownOfClaim(report, claim)) checking.edit(claim, wording!);
    stopEditing();
  }

  function stopEditing(): void {
    wording = null;
    document.querySelector<HTMLElement>(`[data-claim="${index}"]`)?.focus({ preventScroll: true });
  }

  function press(event: KeyboardEvent): void {
    if (event.key === 'Escape') stopEditing();
    else if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) save(event);
  }
</script>

<div class="stack small">
  <div class="row">
    {#if sentence}
      <VerdictMark {sentence} words={verdictOf(sentence)} />
    {:else}
      <span class={['soft', { working: isBusy }]}>Not checked yet</span>
    {/if}
    <span class="soft place">{claim.page ? `Page ${claim.page}` : `Line ${claim.line}`}</span>
    {#if checking.selected !== null}
      {#if onnext}<button class="quiet slim narrow" onclick={onnext}>Next</button>{/if}
      <button class="quiet slim narrow" onclick={() => (checking.selected = null)}>Close</button>
    {/if}
  </div>
  {#if wording === null}
    <p class="claim" dir="auto">{claim.text}</p>
  {:else}
    <form class="stack tight" onsubmit={save}>
      <textarea
        rows="4"
        dir="auto"
        aria-label="New wording"
        bind:value={wording}
        onkeydown={press}
        {@attach (box) => box.focus()}></textarea>
      <div class="row">
        <button class="primary" disabled={isBusy || loaded.busy}>Save and check again</button>
        <button type="button" onclick={stopEditing}>Cancel</button>
      </div>
    </form>
  {/if}
  {#if sentence}
    {#if reasonOf(sentence)}<p>{reasonOf(sentence)}</p>{/if}
    <Working {sentence} />
  {/if}
  {#if wording === null}
    <div class="row actions-of-claim">
      <button class="quiet" onclick={startEditing}>Edit</button>
      {#if sentence && (byMe || !/supported|no-claim/.test(sentence.verdict))}
        <label>
          <input type="checkbox" bind:checked={() => byMe ?? false, (on) => change({ byMe: on })} />
          {BY_ME}
        </label>
      {/if}
    </div>
  {/if}
  {#if finding?.suggestion}
    <div class={['row spread offer', { accepted }]}>
      <p class="grow">
        <strong>{accepted ? 'Accepted' : canAccept(claim) ? 'Suggestion' : 'Elsewhere'}:</strong>
        {describeSuggestion(finding)}
      </p>
      {#if canAccept(claim)}
        <button onclick={() => change({ accepted: !accepted })}>
          {accepted ? 'Undo' : 'Accept'}
        </button>
      {/if}
    </div>
  {/if}
  {#if isNews}<Evidence sentence={offer!} {report} /><Working sentence={offer!} />{/if}
  {#if sentence && sentence.citations.length > 0}
    {#if isNews}<p class="eyebrow">What it cites now</p>{/if}
    <Evidence {sentence} {report} />
  {/if}
</div>

<style>
  .claim,
  textarea {
    font: 1rem / 1.5 var(--serif);
  }
  .place {
    margin-inline-start: auto;
  }
  .actions-of-claim {
    gap: 1rem;
  }
  .offer {
    padding: 0.6rem 0.8rem;
    background: var(--accent-wash);
    border-radius: 0.5rem;
  }
  .accepted {
    background: var(--wash);
  }
  @media (min-width: 56rem) {
    .narrow {
      display: none;
    }
  }
</style>
