<!-- Fetches a place's code when it is first visited, to keep the first load small. -->
<script lang="ts">
  import type { Component } from 'svelte';

  interface Props {
    name: string;
    load: () => Promise<{ default: Component }>;
  }
  let { name, load }: Props = $props();
</script>

{#await load() then { default: View }}
  <View />
{:catch}
  <p class="problem" role="alert">
    The {name} could not be loaded. Check the connection, and reload the page.
  </p>
{/await}
