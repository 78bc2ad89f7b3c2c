<!-- What the names in a table mean. -->
<script lang="ts">
  import { meaningOf, type Term } from '../../lab/glossary.ts';

  let { terms }: { terms: Term[] } = $props();
</script>

<dl class="soft">
  {#each terms as term (term.name)}
    <div>
      <dt>{term.name}</dt>
      <dd>{meaningOf(term)}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    columns: 21rem;
    column-gap: 2rem;
    margin: 0.25rem 0 0;
    font-size: 0.8rem;
  }
  div {
    break-inside: avoid;
    padding-bottom: 0.3rem;
  }
  dt,
  dd {
    display: inline;
    margin: 0;
  }
  dt {
    margin-inline-end: 0.3em;
    color: var(--ink);
    font-weight: 600;
    overflow-wrap: anywhere;
  }
</style>
