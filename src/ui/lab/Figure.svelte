<!-- A chart, drawn for the width that it has, so that its type is the same size on any screen. -->
<script lang="ts">
  import type { Chart } from '../../lab/report/charts.ts';

  let { chart, onsave }: { chart: Chart; onsave: () => void } = $props();

  let width: number = $state(0);
</script>

<figure class="card stack">
  <figcaption class="row spread">
    <span class="grow">{chart.title}</span>
    <button class="quiet slim small" aria-label="Save as SVG: {chart.title}" onclick={onsave}>
      Save as SVG
    </button>
  </figcaption>
  <div bind:clientWidth={width}>
    <!-- eslint-disable-next-line svelte/no-at-html-tags -- markup.ts escapes all text. -->
    {#if width > 0}{@html chart.draw(width).svg.source}{/if}
  </div>
</figure>

<style>
  div :global(svg) {
    display: block;
    max-width: 100%;
    height: auto;
  }
</style>
