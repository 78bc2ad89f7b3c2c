<!-- A chart, drawn for the width that it has, so that its type is the same size on any screen. -->
<script lang="ts">
  import type { Chart } from '../../lab/report/charts.ts';

  let { chart }: { chart: Chart } = $props();

  let width: number = $state(0);
</script>

<figure class="card stack">
  <figcaption>{chart.title}</figcaption>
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
