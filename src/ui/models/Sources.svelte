<!-- Where models come from: a folder on this device, such as a kit on a stick, or a mirror. -->
<script lang="ts">
  import { messageOf, Problem } from '../../core/errors.ts';
  import { keepOffline } from '../../hosting/site/register.ts';
  import { recommend } from '../../models/advice.ts';
  import { fetchModel } from '../../models/browser/fetch.ts';
  import { readPicked } from '../../models/browser/picked.ts';
  import { EMBEDDER, MODELS, type Model } from '../../models/catalogue.ts';
  import { isWebAddress } from '../../models/listing.ts';
  import { useSession } from '../session/session.ts';
  import Downloads from '../shared/Downloads.svelte';
  import FileButton from '../shared/FileButton.svelte';
  import { namesOf } from '../shared/words.ts';

  const { preferences, inventory, loaded } = useSession();

  let copying: Model[] = $state.raw([]);
  let outcome: { text: string; failed?: true } | null = $state.raw(null);
  let badAddress: boolean = $state(false);

  async function copy(files: File[]): Promise<string> {
    const picked = await readPicked(files.map((file) => ({ path: file.webkitRelativePath, file })));
    const held = MODELS.filter(({ id }) => picked.sizes[id]);
    if (held.length === 0)
      throw new Problem(
        'input',
        'That folder holds no whole model. Pick a kit, or the “models” folder inside it.',
      );
    inventory.supply.picked = picked;
    const usable = held.filter(
      (model) => !inventory.obstacle(model) && picked.sizes[model.id]![inventory.variant(model)],
    );
    if (usable.length === 0)
      throw new Problem(
        'input',
        `That folder holds ${namesOf(held)}, which this device cannot use, or has already.`,
      );

    const best = recommend(inventory.device, (model) => usable.includes(model));
    copying = usable.filter(({ id }) => [best.chat, best.verifier, EMBEDDER.id].includes(id));
    if (copying.length === 0) copying = usable;
    void navigator.storage?.persist?.();
    for (const model of copying) {
      await inventory.loading.track(model, new AbortController().signal, (onProgress) =>
        fetchModel(model, inventory.variant(model), inventory.origin(model), onProgress),
      );
      if (model.role === 'chat' || model.role === 'verifier')
        inventory.choose({ [model.role]: model.id });
    }
    keepOffline();
    const rest = usable.filter((model) => !copying.includes(model));
    return `Loaded ${namesOf(copying)}.${rest.length > 0 ? ` During this visit, ${namesOf(rest)} will come from the folder if needed.` : ''}`;
  }

  async function pick(files: File[]): Promise<void> {
    if (loaded.busy)
      return void (outcome = {
        text: 'The models are in use. Try again when that is done.',
        failed: true,
      });
    [loaded.busy, outcome] = [true, null];
    outcome = await copy(files).then(
      (text) => ({ text }),
      (error: unknown) => ({ text: messageOf(error), failed: true as const }),
    );
    await inventory.supply.refresh();
    [loaded.busy, copying] = [false, []];
  }

  function setMirror(typed: string): void {
    const hub = typed.trim();
    badAddress = hub !== '' && !isWebAddress(hub);
    if (!badAddress) preferences.change({ hub: hub || undefined });
  }
</script>

<section class="stack" aria-labelledby="sources">
  <h2 id="sources">Where models come from</h2>
  <p class="small soft">
    {inventory.supply.listing.closed
      ? 'This site is a kit: its models come from the computer that serves it.'
      : 'From this site if it has them, and otherwise from Hugging Face and GitHub.'}
    With a kit on a stick, pick its folder. The browser may speak of uploading, but nothing leaves this
    device.
  </p>
  {#if inventory.supply.problem}<p class="small problem">{inventory.supply.problem}</p>{/if}
  <p><FileButton label="Load models from a folder" folder onpick={pick} /></p>
  {#if copying.length > 0}<div class="card"><Downloads models={copying} loading /></div>{/if}
  <p class={['small', { problem: outcome?.failed, unseen: !outcome }]} role="status">
    {outcome?.text}
  </p>
  {#if !inventory.supply.listing.closed}
    <details class="small" open={Boolean(preferences.saved.hub)}>
      <summary class="soft">Use a mirror</summary>
      <label class="field">
        A mirror of Hugging Face that you trust (empty for none)
        <input
          type="url"
          placeholder="https://"
          value={preferences.saved.hub ?? ''}
          onchange={({ currentTarget }) => setMirror(currentTarget.value)}
        />
      </label>
      {#if badAddress}<p class="problem" role="status">
          That is no address. Start it with https://
        </p>{/if}
    </details>
  {/if}
</section>

<style>
  label {
    margin-block: 0.5rem;
  }
</style>
