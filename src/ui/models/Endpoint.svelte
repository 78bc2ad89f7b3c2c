<!-- The choice of an OpenAI-compatible server in place of a model in the browser. -->
<script lang="ts">
  import { engine } from '../state/engine.svelte.ts';
  import { ENDPOINT, inventory } from '../state/inventory.svelte.ts';
  import { choices } from '../state/preferences.svelte.ts';
  import Choice from '../shared/Choice.svelte';

  const { endpoint } = $derived(choices.saved);

  function edit(fields: Partial<typeof endpoint>): void {
    choices.change({ endpoint: { ...endpoint, ...fields } });
  }
</script>

<li class="stack">
  <Choice
    group="chat"
    name="An endpoint"
    detail="llama.cpp, Ollama, vLLM or another OpenAI-compatible server"
    chosen={!inventory.chat}
    disabled={engine.busy}
    onchoose={() => inventory.choose({ chat: ENDPOINT })}
  />
  {#if !inventory.chat}
    <div class="stack small fields">
      <label>
        Address
        <input
          type="url"
          placeholder="http://127.0.0.1:8080/v1"
          bind:value={() => endpoint.url, (url: string) => edit({ url })}
        />
      </label>
      <label>
        Model name (empty for the first that the server lists)
        <input
          type="text"
          spellcheck="false"
          bind:value={() => endpoint.model, (model: string) => edit({ model: model.trim() })}
        />
      </label>
      <label>
        API key, if it needs one (forgotten when this tab closes)
        <input
          type="password"
          autocomplete="off"
          bind:value={() => choices.key, (key: string) => choices.changeKey(key)}
        />
      </label>
      <p class="soft">Your questions and their passages are sent to this server.</p>
    </div>
  {/if}
</li>

<style>
  .fields {
    padding-inline-start: 1.9rem;
  }
  label {
    display: grid;
    gap: 0.2rem;
  }
</style>
