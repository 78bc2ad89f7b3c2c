<!-- Selects a sentence, to see what it relied on. With no `label` it is a small picture of a heat map. -->
<script lang="ts">
  import { useSession, useState } from '../session/session.ts';
  import { Explaining, type Selection } from './explaining.svelte.ts';

  let { selection, label }: { selection: Selection; label?: string } = $props();

  const { loaded } = useSession();
  const explaining = useState(Explaining);
  const current = $derived(explaining.selection);
  const pressed = $derived(
    current?.run === selection.run && (Boolean(label) || current.sentence === selection.sentence),
  );
  const name = $derived(label ? undefined : `What sentence ${selection.sentence + 1} relied on`);
</script>

<button
  class={label ? 'labelled quiet' : 'inline'}
  aria-label={name}
  title={name}
  aria-pressed={pressed}
  disabled={loaded.busy && !(explaining.job.active && current?.run === selection.run)}
  onclick={({ currentTarget }) =>
    pressed ? explaining.close() : explaining.select(selection, currentTarget)}
>
  <span>
    <svg viewBox="0 0 14 12" aria-hidden="true">
      <path d="M0 0h5v3H0zM11 4.5h3v3h-3zM0 9h8v3H0z" opacity="0.35" />
      <path d="M6 0h8v3H6zM0 4.5h3v3H0z" opacity="0.6" />
      <path d="M4 4.5h6v3H4z" />
    </svg>
  </span>
  {label}
</button>

<style>
  .labelled {
    display: inline-flex;
    align-items: center;
    gap: 0.5rem;
  }
  .labelled[aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  svg {
    display: block;
    width: 0.875rem;
    fill: var(--accent);
  }
  .inline span {
    border-color: var(--line);
  }
  .inline[aria-pressed='true'] span {
    background: var(--accent);
  }
  .inline[aria-pressed='true'] svg {
    fill: var(--on-accent);
  }
</style>
