<!-- The sliders that rank Self-RAG's candidates. -->
<script lang="ts">
  import type { Weights } from '../../answer/strategies/self-rag/settings.ts';

  interface Props {
    weights: Weights;
    onchange: (changed: Partial<Weights>) => void;
  }
  let { weights, onchange }: Props = $props();

  const SLIDERS = [
    ['alpha', 'Relevance, α', 3],
    ['beta', 'Support, β', 3],
    ['gamma', 'Utility, γ', 3],
    ['min_support', 'Min. support', 1],
  ] as const;
  const id = $props.id();
  /** A file may hold a larger weight. The scale then stays put while it is dragged. */
  let reach: number = $state(0);
</script>

<div class="columns" style:--column="8.25rem">
  {#each SLIDERS as [key, name, most] (key)}
    <div>
      <p>
        <label for="{id}-{key}">{name}</label>
        <span class="soft" aria-hidden="true">{weights[key].toFixed(2)}</span>
      </p>
      <input
        id="{id}-{key}"
        type="range"
        min="0"
        max={key === 'min_support' ? most : Math.max(most, reach, weights[key])}
        step="0.05"
        value={weights[key]}
        oninput={({ currentTarget }) => {
          reach = Math.max(reach, Number(currentTarget.max));
          onchange({ [key]: currentTarget.valueAsNumber });
        }}
      />
    </div>
  {/each}
</div>

<style>
  p {
    display: flex;
    justify-content: space-between;
    gap: 0.25rem;
    white-space: nowrap;
    font-variant-numeric: tabular-nums;
  }
  input {
    width: 100%;
    height: 1.5rem;
    margin: 0;
    padding: 0;
    border: 0;
    background: none;
  }
</style>
