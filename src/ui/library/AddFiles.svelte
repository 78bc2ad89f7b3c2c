<!-- The ways into a collection: a drop, a picker, or pasted text. -->
<script lang="ts">
  import { MAX_FILE_BYTES } from '../../core/documents/limits.ts';
  import { formatBytes } from '../../core/text/units.ts';
  import { useState } from '../session/session.ts';
  import { picked } from '../shared/dropped.ts';
  import FileButton from '../shared/FileButton.svelte';
  import type { Picked } from './importing.svelte.ts';
  import { Pasted } from './pasted.svelte.ts';

  interface Props {
    dragging: boolean;
    compact: boolean;
    add: (files: Picked[]) => void;
  }
  let { dragging, compact, add }: Props = $props();

  const pasted = useState(Pasted);

  function paste(event: SubmitEvent): void {
    event.preventDefault();
    add([pasted.asFile()]);
  }
</script>

<div class={['stack zone', { dragging, compact }]}>
  <p>{dragging ? 'Drop them anywhere' : 'Drop files or a folder here'}</p>
  <div class="row small">
    <FileButton label="Add files" multiple onpick={(files) => add(picked(files))} />
    <FileButton label="Add a folder" folder onpick={(files) => add(picked(files))} />
    <button aria-expanded={pasted.open} onclick={() => (pasted.open = !pasted.open)}>
      Paste text
    </button>
  </div>
  <p class="small soft">
    PDF, Word, PowerPoint, Excel, EPUB, HTML, Markdown, text, CSV, JSON, PNG or JPEG, up to {formatBytes(
      MAX_FILE_BYTES,
    )} each
  </p>
</div>
{#if pasted.open}
  <form class="stack small" onsubmit={paste}>
    <label class="field">
      Title, if you like <input
        type="text"
        dir="auto"
        maxlength="80"
        bind:value={() => pasted.title, (title) => pasted.change({ title })}
      />
    </label>
    <label class="field">
      Text
      <textarea
        required
        rows="7"
        dir="auto"
        bind:value={() => pasted.text, (text) => pasted.change({ text })}
        {@attach (area) => area.focus()}></textarea>
    </label>
    <div><button class="primary">Add the text</button></div>
  </form>
{/if}

<style>
  .zone {
    justify-items: center;
    padding: 2.75rem 1rem;
    border: 2px dashed var(--line);
    border-radius: 0.75rem;
    text-align: center;
  }
  .compact {
    padding-block: 0.9rem;
  }
  .dragging {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  .row {
    justify-content: center;
  }
</style>
