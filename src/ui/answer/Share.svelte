<!-- A Run as a link or a file. -->
<script lang="ts">
  import type { Run } from '../../answer/run.ts';
  import { messageOf } from '../../core/errors.ts';
  import { toLink } from '../../library/link.ts';
  import { download, safeName } from '../../platform/browser/files.ts';
  import CopyButton from '../shared/CopyButton.svelte';

  let { run }: { run: Run } = $props();

  function save(): void {
    download(`${safeName(run.question)}.json`, 'application/json', [`${JSON.stringify(run)}\n`]);
  }
</script>

<div class="row small note">
  {#await toLink(run) then hash}
    <CopyButton text={location.origin + location.pathname + hash} label="Copy link" />
  {:catch error}
    <p class="full caveat">{messageOf(error)}</p>
  {/await}
  <button class="quiet" onclick={save}>Save as a file</button>
  <p class="full soft">
    Either holds the question, the answer and all its passages. Anyone who has it can read them.
  </p>
</div>
