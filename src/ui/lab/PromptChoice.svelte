<!-- The prompts of a study: the usual ones, or those of a file. -->
<script lang="ts">
  import { messageOf } from '../../core/errors.ts';
  import { download } from '../../platform/browser/files.ts';
  import { useSession, useState } from '../session/session.ts';
  import FileButton from '../shared/FileButton.svelte';
  import { StudyChoices } from './form.svelte.ts';

  const { inventory } = useSession();
  const form = useState(StudyChoices);
  let problem: string = $state('');

  async function attempt(work: () => Promise<void>): Promise<void> {
    problem = await work().then(() => '', messageOf);
  }

  async function load(file: File): Promise<void> {
    const { readPrompts } = await import('../../answer/toolkit/prompts-file.ts');
    const { checkSettingsSize } = await import('../../answer/toolkit/settings-file.ts');
    const { decodeText } = await import('../../core/documents/decode.ts');
    const { name, size } = file;
    checkSettingsSize(size, name);
    const text = decodeText(new Uint8Array(await file.arrayBuffer()), name);
    form.prompts = { name, texts: readPrompts(text, name) };
  }

  async function save(): Promise<void> {
    const { writePrompts } = await import('../../answer/toolkit/prompts-file.ts');
    const style = (inventory.chat?.strong ?? !inventory.chat) ? 'full' : 'brief';
    const text = writePrompts({ style, prompts: form.prompts?.texts }, 'yaml');
    download('prompts.yaml', 'application/yaml', [text]);
  }
</script>

<div class="row">
  <span role="status">Prompts: {form.prompts?.name ?? 'the usual ones'}</span>
  <button type="button" onclick={() => attempt(save)}>Save them to edit</button>
  <FileButton label="Load prompts" onpick={([file]) => attempt(() => load(file!))} />
  {#if form.prompts}
    <button type="button" class="quiet" onclick={() => (form.prompts = null)}>
      Use the usual ones
    </button>
  {/if}
  {#if problem}<p class="problem full" role="alert">{problem}</p>{/if}
</div>
