<!-- Two versions of an answer as one text, word by word. -->
<script lang="ts">
  import { diffArrays } from 'diff';

  let { before, after }: { before: string; after: string } = $props();

  /** A citation is one unit, so that [3] to [1] reads as a changed citation and not a changed digit. */
  function units(text: string): string[] {
    return text.match(/\s*(?:\[\d+\]|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]+|\S)/gu) ?? [];
  }
</script>

<p dir="auto">
  {#each diffArrays(units(before), units(after)) as { added, removed, value }, i (i)}
    {#if added}<ins class="good wash">{value.join('')}</ins>{:else if removed}<del class="bad wash">
        {value.join('')}
      </del>{:else}{value.join('')}{/if}
  {/each}
</p>

<style>
  p {
    padding: 0.6rem 0.9rem;
    background: var(--card);
    border: 1px solid var(--line);
    border-radius: 0.5rem;
    font: 1rem / 1.6 var(--serif);
  }
  ins,
  del {
    margin-inline: 0.08em;
  }
</style>
