<!-- Some of a report's text, with its emphasis and citations. Nothing in it is a live link. -->
<script lang="ts">
  import type { Piece } from '../../core/report/model.ts';
  import type { Span } from '../../core/text/sentences.ts';
  import { highlight } from '../shared/highlight.ts';

  /** `unbacked` are stretches of the claim's own text. */
  let { pieces, unbacked = [] }: { pieces: readonly Piece[]; unbacked?: readonly Span[] } =
    $props();

  const runs = $derived(
    pieces.flatMap(({ text, at, looks = [], cites }) => {
      const spans =
        at === undefined
          ? []
          : unbacked.map(({ start, end }) => ({ start: start - at, end: end - at }));
      return highlight(text, spans).map((run) => ({
        text: run.text,
        classes: [...looks, cites ? 'cite' : '', run.mark ? 'unbacked' : ''].filter(Boolean),
      }));
    }),
  );
</script>

{#each runs as { text, classes }, i (i)}{#if classes.length > 0}<span class={classes}>
      {text}
    </span>{:else}{text}{/if}{/each}

<style>
  .strong {
    font-weight: 600;
  }
  .emphasis {
    font-style: italic;
  }
  .code {
    font: 0.85em monospace;
  }
  .link {
    text-decoration: underline var(--edge) 1px;
  }
  .raised {
    font-size: 0.75em;
    vertical-align: super;
  }
  .cite {
    font: 0.78em var(--sans);
    color: var(--accent);
  }
  .unbacked {
    font-weight: 600;
    background: var(--unbacked, var(--doubt-wash));
  }
</style>
