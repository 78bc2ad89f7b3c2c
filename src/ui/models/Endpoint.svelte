<!-- The choice of an OpenAI-compatible server in place of a model in the browser. -->
<script lang="ts">
  import { messageOf } from '../../core/errors.ts';
  import { isLoopback, parseAddress } from '../../core/text/address.ts';
  import { count } from '../../core/text/units.ts';
  import { listModels } from '../../models/endpoint/models.ts';
  import { Server } from '../../models/endpoint/server.ts';
  import { ENDPOINT } from '../session/inventory.svelte.ts';
  import { useSession } from '../session/session.ts';
  import Choice from '../shared/Choice.svelte';

  const { preferences, inventory, loaded } = useSession();

  const TYPING_PAUSE_MS = 700;

  const { endpoint } = $derived(preferences.saved);
  /** The names that the server listed, or what stands in the way. */
  let found: { names: string[] } | { waiting: string } | { problem: string } | null =
    $state.raw(null);
  let trial = new AbortController();
  let typing: ReturnType<typeof setTimeout> | undefined;

  const status = $derived.by(() => {
    if (!found) return '';
    if (!('names' in found)) return 'waiting' in found ? found.waiting : found.problem;
    const { names } = found;
    if (names.length === 0) return 'The server answers, but lists no models. Load one there.';
    const listed = `Connected. The server lists ${count(names.length, 'model')}`;
    if (!endpoint.model) return `${listed}, and ${names[0]} will write.`;
    return names.includes(endpoint.model)
      ? `${listed}.`
      : `${listed}, but none is called ${endpoint.model}.`;
  });

  function cancel(): void {
    clearTimeout(typing);
    trial.abort();
    found = null;
  }

  async function tryAddress(): Promise<void> {
    cancel();
    if (!endpoint.url.trim()) return;
    const { signal } = (trial = new AbortController());
    const onSilence = (silent: boolean): void => {
      if (silent) found = { waiting: 'The server has not answered yet…' };
    };
    found = { waiting: 'Trying the address…' };
    try {
      const server = new Server({
        url: endpoint.url,
        key: preferences.key,
        retryMs: 100,
        onSilence,
      });
      const listed = await listModels(server, signal);
      found = { names: listed.map(({ id }) => id) };
    } catch (error) {
      if (!signal.aborted) found = { problem: messageOf(error) };
    }
  }

  /** Half an address is someone else's, so only one on this computer is tried before the field is left. */
  function editAddress(url: string): void {
    preferences.change({ endpoint: { ...endpoint, url } });
    cancel();
    const address = parseAddress(url);
    if (address && isLoopback(address.href)) typing = setTimeout(tryAddress, TYPING_PAUSE_MS);
  }

  function editModel(model: string): void {
    preferences.change({ endpoint: { ...endpoint, model: model.trim() } });
  }

  $effect(() => cancel);
</script>

<li class="stack">
  <Choice
    group="chat"
    name="An endpoint"
    detail="Ollama, LM Studio, llama.cpp, vLLM or another OpenAI-compatible server"
    chosen={!inventory.chat}
    disabled={loaded.busy}
    onchoose={() => inventory.choose({ chat: ENDPOINT })}
  />
  {#if !inventory.chat}
    <div class="stack small fields">
      <label class="field">
        Address
        <input
          type="text"
          inputmode="url"
          autocapitalize="off"
          spellcheck="false"
          placeholder="localhost:11434"
          bind:value={() => endpoint.url, editAddress}
          onchange={tryAddress}
        />
      </label>
      <p
        class={{
          unseen: !found,
          problem: found && 'problem' in found,
          working: found && 'waiting' in found,
        }}
        role="status"
      >
        {status}
      </p>
      <label class="field">
        Model name (empty for the first that the server lists)
        <input
          type="text"
          list="served"
          autocapitalize="off"
          spellcheck="false"
          bind:value={() => endpoint.model, editModel}
        />
      </label>
      <datalist id="served">
        {#each new Set(found && 'names' in found ? found.names : []) as name (name)}<option
            value={name}
          ></option>{/each}
      </datalist>
      <label class="field">
        API key, if it needs one (forgotten when this tab closes)
        <input
          type="password"
          autocomplete="off"
          bind:value={() => preferences.key, (key: string) => preferences.changeKey(key)}
          onchange={tryAddress}
        />
      </label>
      <p class="row">
        <button disabled={!endpoint.url.trim()} onclick={tryAddress}>Test the connection</button>
        <span class="soft">Your questions and their passages are sent to this server.</span>
      </p>
    </div>
  {/if}
</li>

<style>
  .fields {
    padding-inline-start: 1.9rem;
  }
</style>
