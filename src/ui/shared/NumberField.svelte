<!-- A labelled number that is passed on only while it is within its limits. -->
<script lang="ts">
  interface Props {
    label: string;
    value: number;
    limits: readonly [number, number, ...unknown[]];
    step?: number | 'any';
    onchange: (value: number) => void;
  }
  let { label, value, limits, step = 1, onchange }: Props = $props();
</script>

<label>
  {label}
  <input
    type="number"
    required
    min={limits[0]}
    max={limits[1]}
    {step}
    {value}
    onchange={({ currentTarget: input }) => {
      if (input.reportValidity()) onchange(input.valueAsNumber);
    }}
  />
</label>

<style>
  label {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: end;
    gap: 0.25rem;
  }
</style>
