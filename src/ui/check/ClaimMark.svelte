<!-- A claim's verdict, as the button that opens its evidence. Tab stops at one of them, and the arrows move on. -->
<script lang="ts">
  import { BY_ME, verdictOf } from '../../core/report/describe.ts';
  import { standing, type Claim } from '../../core/report/model.ts';
  import VerdictMark from '../shared/VerdictMark.svelte';

  let { claim, index, isShown }: { claim: Claim; index: number; isShown: boolean } = $props();

  const sentence = $derived(standing(claim));
</script>

{#if sentence && sentence.verdict !== 'no-claim'}
  <button class="inline" data-claim={index} tabindex={isShown ? 0 : -1} aria-current={isShown}>
    <span>
      <VerdictMark
        {sentence}
        words={verdictOf(sentence)}
        brief={sentence.verdict === 'supported' && !sentence.doubtful}
      />
      {#if claim.byMe}<span class="badge">{BY_ME}</span>{/if}
    </span>
  </button>
{/if}

<style>
  button {
    scroll-margin: 9rem 1rem 52dvh;
    font-family: var(--sans);
    vertical-align: 0.08em;
  }
  button:focus-visible {
    outline: none;
  }
  button:focus-visible > span {
    outline: 2px solid var(--accent);
  }
  button.inline > span {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    border-radius: 1rem;
  }
</style>
