<!-- The sums and comparisons that a verdict rests on. -->
<script lang="ts">
  import type { CheckedSentence } from '../../core/verify/verdicts.ts';

  let { sentence }: { sentence: CheckedSentence } = $props();
</script>

{#each sentence.working ?? [] as sum, i (i)}
  <p class="soft"><strong>Worked out:</strong> {sum}</p>
{/each}

<style>
  p {
    font: 0.875rem / 1.5 var(--sans);
    font-variant-numeric: tabular-nums;
  }
</style>
