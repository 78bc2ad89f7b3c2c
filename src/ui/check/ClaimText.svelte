<!-- A sentence or a bullet of a report, marked with its verdict. -->
<script lang="ts">
  import { standing, type Claim, type Piece } from '../../core/report/model.ts';
  import { piecesNow } from '../../core/report/write/pieces.ts';
  import { useState } from '../session/session.ts';
  import { Checking } from './checking.svelte.ts';
  import ClaimMark from './ClaimMark.svelte';
  import Words from './Words.svelte';

  interface Props {
    claim: Claim;
    index: number;
    pieces: readonly Piece[];
    isShown: boolean;
  }
  let { claim: given, index, pieces, isShown }: Props = $props();

  const checking = useState(Checking);
  // So that a finding for another claim does not draw this one again.
  const claim = $derived(given);
  const sentence = $derived(standing(claim));
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions (its button is the keyboard's way) -->
<span
  data-verdict={sentence?.verdict}
  data-by-me={claim.byMe || undefined}
  onclick={() => (checking.selected = index)}
>
  <span class={['text', { isShown, soft: !sentence }]}>
    <Words pieces={piecesNow([pieces], claim)[0]!} unbacked={sentence?.unbacked} />
  </span><!--
  At the start of the next line, a mark would seem to be the next sentence's.
  --><span
    class="tied"
  >
    &nbsp;<ClaimMark {claim} {index} {isShown} />
  </span>
</span>

<style>
  .text {
    cursor: pointer;
    text-underline-offset: 0.28em;
    border-radius: 0.2em;
    box-decoration-break: clone;
  }
  .tied {
    white-space: nowrap;
  }
  .text:hover {
    background: var(--wash);
  }
  .text.isShown {
    background: var(--accent-wash);
  }
  :is([data-verdict='unconfirmed'], [data-verdict='uncited']):not([data-by-me]) .text {
    text-decoration: underline dotted var(--doubt) 1.5px;
  }
  [data-verdict='contradicted']:not([data-by-me]) .text {
    --unbacked: var(--bad-wash);
    text-decoration: underline wavy var(--bad) 1px;
  }
</style>
