<!-- A Run, or the Runs of a conversation, as a link or a file. -->
<script lang="ts">
  import { withReferences } from '../../answer/describe.ts';
  import type { Run } from '../../answer/run.ts';
  import { messageOf } from '../../core/errors.ts';
  import { toLink } from '../../library/link.ts';
  import { download, safeName } from '../../platform/browser/files.ts';
  import CopyButton from '../shared/CopyButton.svelte';

  let { runs }: { runs: Run[] } = $props();

  const several = $derived(runs.length > 1);

  function save(): void {
    const name = `${safeName(runs[0]!.question)}.${several ? 'jsonl' : 'json'}`;
    download(
      name,
      'application/json',
      runs.map((run) => `${JSON.stringify(run)}\n`),
    );
  }
</script>

<div class="row small note">
  {#await toLink(runs) then hash}
    <CopyButton text={location.origin + location.pathname + hash} label="Copy link" />
  {:catch error}
    <p class="full caveat">{messageOf(error)}</p>
  {/await}
  <button class="quiet" onclick={save}>Save as a file</button>
  {#if several}
    <CopyButton
      text={runs.map((run) => `${run.question}\n\n${withReferences(run)}`).join('\n\n---\n\n')}
      label="Copy as text"
    />
  {/if}
  <p class="full soft">
    The link and the file hold {several
      ? 'each question, each answer and all their'
      : 'the question, the answer and all its'}
    passages. Anyone who has one can read them.
  </p>
</div>
