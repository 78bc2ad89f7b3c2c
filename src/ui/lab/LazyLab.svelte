<!-- Fetches the Lab's code when it is first visited, to keep the first load small. -->
<script lang="ts">
  const loading = import('./Lab.svelte');
</script>

{#await loading then { default: Lab }}
  <Lab />
{:catch}
  <p class="problem" role="alert">
    The Lab could not be loaded. Check the connection, and reload the page.
  </p>
{/await}
