<!-- A verdict in words, with a shape, so that colour never carries it alone. -->
<script lang="ts">
  import { verdictWords, type CheckedSentence, type Verdict } from '../../core/verify/verdicts.ts';

  interface Props {
    sentence: CheckedSentence;
    /** In place of the verdict's own. */
    words?: string;
    /** Only the shape shows, and a screen reader still gets the words. */
    brief?: boolean;
  }
  let { sentence, words, brief = false }: Props = $props();

  const { verdict } = $derived(sentence);

  const SHAPES: Record<Verdict, string> = {
    supported: 'M3 8.5l3.2 3.2L13 4.5',
    unconfirmed: 'M5.2 5.6a2.8 2.8 0 1 1 4.2 2.4c-.9.5-1.4 1-1.4 2M8 13v.1',
    contradicted: 'M4 4l8 8M12 4l-8 8',
    uncited: 'M6 3H3.5v10H6M10 3h2.5v10H10',
    'no-claim': 'M4 8h8',
  };
</script>

<span class={['mark', verdict, { brief }]}>
  <svg viewBox="0 0 16 16" aria-hidden="true"><path d={SHAPES[verdict]} /></svg>
  <span class={{ unseen: brief }}>{words ?? verdictWords(sentence)}</span>
</span>

<style>
  .mark {
    display: inline-flex;
    align-items: center;
    gap: 0.25em;
    padding: 0.1rem 0.55rem 0.1rem 0.4rem;
    border-radius: 1rem;
    font: 600 0.75rem / 1.7 var(--sans);
    white-space: nowrap;
    color: var(--soft);
    background: var(--wash);
  }
  .brief {
    position: relative;
    padding: 0.25rem;
  }
  .supported {
    color: var(--good);
    background: var(--good-wash);
  }
  .unconfirmed,
  .uncited {
    color: var(--doubt);
    background: var(--doubt-wash);
  }
  .contradicted {
    color: var(--bad);
    background: var(--bad-wash);
  }
  svg {
    width: 1.1em;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
