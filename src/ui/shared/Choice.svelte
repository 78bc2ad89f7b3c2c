<!-- A name with a line of detail, as a radio button or checkbox if it can be chosen. -->
<script lang="ts">
  interface Props {
    group: string;
    name: string;
    detail: string;
    badge?: string;
    /** Whether others of its group can be chosen with it. */
    several?: boolean;
    chosen?: boolean;
    disabled?: boolean;
    onchoose?: () => void;
  }
  let { group, name, detail, badge, several, chosen, disabled, onchoose }: Props = $props();
</script>

<svelte:element this={onchoose ? 'label' : 'div'} class="choice grow">
  {#if onchoose}
    <input
      type={several ? 'checkbox' : 'radio'}
      name={group}
      checked={chosen}
      {disabled}
      onchange={onchoose}
    />
  {/if}
  <span>
    <strong>{name}</strong>
    {#if badge}<span class="badge">{badge}</span>{/if}
    <span class="detail small soft">{detail}</span>
  </span>
</svelte:element>

<style>
  .choice {
    display: flex;
    align-items: center;
    gap: 0.8rem;
    overflow-wrap: anywhere;
  }
  label {
    cursor: pointer;
  }
  input {
    flex: none;
    width: 1.1rem;
    height: 1.1rem;
    margin: 0;
  }
  .detail {
    display: block;
  }
  .badge {
    margin-inline-start: 0.3rem;
  }
</style>
