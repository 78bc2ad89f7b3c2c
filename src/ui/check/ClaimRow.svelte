<!-- A row of a report's table, with its verdict in a last column. -->
<script lang="ts">
  import { standing, type Claim, type Piece } from '../../core/report/model.ts';
  import { piecesNow } from '../../core/report/write/pieces.ts';
  import { useState } from '../session/session.ts';
  import { Checking } from './checking.svelte.ts';
  import ClaimMark from './ClaimMark.svelte';
  import Words from './Words.svelte';

  interface Props {
    /** A row that only names the rows after it has none. */
    claim?: Claim;
    index: number;
    cells: readonly Piece[][];
    width: number;
    isShown: boolean;
  }
  let { claim: given, index, cells, width, isShown }: Props = $props();

  const checking = useState(Checking);
  // So that a finding for another claim does not draw this one again.
  const claim = $derived(given);
  const sentence = $derived(claim && standing(claim));
  const now = $derived(claim ? piecesNow(cells, claim) : cells);
</script>

<tr
  class={{ isShown, soft: !sentence }}
  data-verdict={sentence?.verdict}
  data-by-me={claim?.byMe || undefined}
  onclick={() => claim && (checking.selected = index)}
>
  {#each { length: width }, column (column)}
    <td dir="auto"><Words pieces={now[column] ?? []} unbacked={sentence?.unbacked} /></td>
  {/each}
  <td class="verdict">
    {#if claim}<ClaimMark {claim} {index} {isShown} />{/if}
  </td>
</tr>

<style>
  tr {
    background: var(--card);
  }
  [data-verdict] {
    cursor: pointer;
  }
  [data-verdict='contradicted'] {
    --unbacked: var(--bad-wash);
  }
  .isShown {
    background: var(--accent-wash);
  }
  td {
    height: var(--target);
  }
  .verdict {
    position: sticky;
    right: -1px;
    background: inherit;
    box-shadow: -1px 0 var(--line);
  }
</style>
