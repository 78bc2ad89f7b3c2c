<!-- The passages, each with its share of one sentence's reliance, and their words shaded by theirs. -->
<script lang="ts">
  import {
    describeReliance,
    describeStandIn,
    readReliance,
  } from '../../answer/toolkit/reliance.ts';
  import type { Attribution, Passage } from '../../core/ports.ts';
  import { highlight } from '../shared/highlight.ts';
  import Passages from '../shared/Passages.svelte';
  import { heatOf } from './heat.ts';

  interface Props {
    attribution: Attribution;
    passages: Passage[];
    /** From 0. */
    sentence: number;
    cited: number[];
  }
  let { attribution, passages, sentence, cited }: Props = $props();

  const LEADING = 5;
  /** From here a word is underlined too, for those who cannot tell the shades apart. */
  const STRONG = 0.5;

  const scores = $derived(attribution.sentences[sentence]!);
  const reliance = $derived(readReliance(scores.passages, cited, attribution.method));
  const { shares, citedNotUsed, usedNotCited } = $derived(reliance);
  const agrees = $derived(citedNotUsed.length + usedNotCited.length === 0);
  const heated = $derived(heatOf(attribution.words, scores.words));
  const leading = $derived(
    heated.slice(0, LEADING).map((w) => passages[w.passage - 1]![w.part].slice(w.start, w.end)),
  );
</script>

<div class={['small', agrees ? 'sound' : 'caveat']} role="status">
  {#each describeReliance(reliance) as line (line)}<p><strong>{line}</strong></p>{/each}
  {#if leading.length > 0}
    <p class="soft">Leading words: <bdi>{[...new Set(leading)].join(', ')}</bdi>.</p>
  {/if}
</div>

{#if attribution.standIn}<p class="caveat small">{describeStandIn(attribution.model)}</p>{/if}

{#key sentence}
  <Passages {passages} {cited} unfolded={[...cited, ...usedNotCited]}>
    {#snippet beside(passage)}
      {const share = $derived(100 * (shares[passage - 1] ?? 0))}
      <span class="share">
        <span>
          <span class="track" aria-hidden="true">
            <span style:width="{share}%"></span>
          </span>
          <span class="percent" data-share={passage}>
            {Math.round(share)}%
          </span>
        </span>
        {#if passage > shares.length}<span class="flag">Found after writing</span>
        {:else if citedNotUsed.includes(passage)}<span class="flag">Cited but not used</span>{/if}
        {#if usedNotCited.includes(passage)}<span class="flag">Used but not cited</span>{/if}
      </span>
    {/snippet}
    {#snippet words(passage, part)}
      {const own = $derived(heated.filter((w) => w.passage === passage && w.part === part))}
      {#each highlight(passages[passage - 1]![part], own) as { text, mark }, i (i)}
        {const heat = $derived(mark?.heat)}
        {#if heat}<span class={['hot', { strong: heat >= STRONG }]} style:--share="{100 * heat}%">
            {text}
          </span>{:else}{text}{/if}
      {/each}
    {/snippet}
  </Passages>
{/key}

<p class="small soft">
  {#if attribution.method === 'ablation'}
    A share is how much less likely the sentence gets without that passage. This method does not
    score single words.
  {:else}
    <span class="scale" aria-hidden="true"></span>
    The stronger a word’s shade, the more the sentence depended on it.
  {/if}
  Relying on a passage does not make a sentence true.
</p>

<style>
  .share {
    display: grid;
    flex: none;
    justify-items: end;
    white-space: nowrap;
  }
  .track,
  .scale {
    display: inline-block;
    width: 3rem;
    height: 0.45rem;
    border-radius: 0.25rem;
    background: var(--line);
    overflow: hidden;
  }
  .track span {
    display: block;
    height: 100%;
    background: var(--accent);
  }
  .scale {
    margin-inline-end: 0.25rem;
    background: linear-gradient(to right, var(--wash), var(--heat));
  }
  .percent {
    display: inline-block;
    min-width: 2.3rem;
    text-align: end;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
  .flag {
    font-size: 0.75rem;
    font-weight: 600;
    color: var(--doubt);
  }
  .hot {
    border-radius: 0.15em;
    background: color-mix(in srgb, var(--heat) var(--share), transparent);
  }
  .strong {
    text-decoration: underline 1.5px;
    text-underline-offset: 0.2em;
  }
</style>
