<!-- The ways into a collection: a drop, a picker, or pasted text. -->
<script lang="ts">
  import { MAX_FILE_BYTES } from '../../core/documents/limits.ts';
  import { formatBytes } from '../../core/text/units.ts';
  import { safeName } from '../../platform/browser/files.ts';
  import FileButton from '../shared/FileButton.svelte';
  import { picked } from './dropped.ts';
  import type { Picked } from './importing.svelte.ts';

  interface Props {
    dragging: boolean;
    compact: boolean;
    add: (files: Picked[]) => void;
  }
  let { dragging, compact, add }: Props = $props();

  let pasting: boolean = $state(false);
  let title: string = $state('');
  let text: string = $state('');

  /** With no title it is named by its first words, and by the time, so that it replaces nothing. */
  function paste(event: SubmitEvent): void {
    event.preventDefault();
    const when = new Date().toLocaleString('sv').replaceAll(':', '.');
    const name = title.trim()
      ? safeName(title)
      : `Pasted ${when}/${safeName(text.trim().slice(0, 60).split(/\s+/, 6).join(' '))}`;
    add([{ name: `${name}.txt`, file: new Blob([text]) }]);
    [pasting, title, text] = [false, '', ''];
  }
</script>

<div class={['stack zone', { dragging, compact }]}>
  <p>{dragging ? 'Drop them anywhere' : 'Drop files or a folder here'}</p>
  <div class="row small">
    <FileButton label="Add files" multiple onpick={(files) => add(picked(files))} />
    <FileButton label="Add a folder" folder onpick={(files) => add(picked(files))} />
    <button aria-expanded={pasting} onclick={() => (pasting = !pasting)}>Paste text</button>
  </div>
  <p class="small soft">
    PDF, DOCX, HTML, Markdown, text, CSV, TSV, XLSX, JSON or JSON Lines, up to {formatBytes(
      MAX_FILE_BYTES,
    )} each
  </p>
</div>
{#if pasting}
  <form class="stack small" onsubmit={paste}>
    <label class="field">
      Title, if you like <input type="text" dir="auto" maxlength="80" bind:value={title} />
    </label>
    <label class="field">
      Text
      <textarea required rows="7" dir="auto" bind:value={text} {@attach (area) => area.focus()}
      ></textarea>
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
