<!-- The report to check, and what to check it against. -->
<script lang="ts">
  import { useSession, useState } from '../session/session.ts';
  import CollectionChoice from '../shared/CollectionChoice.svelte';
  import { picked, type Picked } from '../shared/dropped.ts';
  import FileButton from '../shared/FileButton.svelte';
  import { Checking } from './checking.svelte.ts';
  import DropField from './DropField.svelte';
  import { EXAMPLE } from './example.ts';
  import { Form } from './form.svelte.ts';

  const { inventory, library, loaded } = useSession();
  const [checking, form] = [useState(Checking), useState(Form)];
  const { job } = checking;
  const { draft, against, pasted, files } = $derived(form.inputs);

  const STRUCTURED = /<(?:a\s[^>]*href|li|table|h[1-6]|sup)\b/i;
  /** A chatbot's own Copy button gives Markdown beside the HTML, and that is the truer copy. */
  const MARKDOWN = /^#{1,6} \S|\]\(https?:|\*\*\S|^\|.+\|$/m;

  function paste(event: ClipboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    const { clipboardData, currentTarget: box } = event;
    const [html, plain] = ['text/html', 'text/plain'].map(
      (type) => clipboardData?.getData(type) ?? '',
    );
    if (!STRUCTURED.test(html!) || MARKDOWN.test(plain!)) return;
    event.preventDefault();
    void form.pasteRich(html!, plain!, (text) => {
      box.setRangeText(text, box.selectionStart, box.selectionEnd, 'end');
      return box.value;
    });
  }

  function openReport(chosen: Picked[]): void {
    if (chosen.length === 1) void form.openReport(chosen[0]!);
    else
      form.problems = [
        'One report is checked at a time. Drop it here, and its sources on the other box.',
      ];
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    checking.submit();
  }
</script>

<form class="stack" onsubmit={submit}>
  <div class="columns loose" style:--column="22rem">
    <DropField ondrop={openReport}>
      <div class="row spread head"><label for="answer">Answer</label></div>
      <textarea
        id="answer"
        dir="auto"
        spellcheck="false"
        placeholder="Paste it, with citations or with none. Or drop a Markdown, text, Word or PDF file here."
        onpaste={paste}
        bind:value={() => draft.markdown, (text) => form.type(text)}></textarea>
      <div class="row small">
        <FileButton label="Open a file" onpick={(chosen) => openReport(picked(chosen))} />
        {#if draft.name}<span class="soft" dir="auto">From {draft.name}</span>{/if}
      </div>
    </DropField>
    <DropField ondrop={(chosen) => form.addSources(chosen)}>
      <div class="row spread head">
        <label for="sources">Sources</label>
        <div class="row small against" role="radiogroup" aria-label="Check against">
          {#each [['own', 'Pasted or dropped'], ['collection', 'The collection']] as const as [value, name] (value)}
            <label>
              <input
                type="radio"
                name="against"
                checked={against === value}
                onchange={() => form.change({ against: value })}
              />
              {name}
            </label>
          {/each}
        </div>
      </div>
      <textarea
        id="sources"
        dir="auto"
        spellcheck="false"
        hidden={against !== 'own'}
        placeholder="Drop their files here. Or paste their text, each after its number, as [1], or after a blank line."
        bind:value={() => pasted, (text) => form.change({ pasted: text })}></textarea>
      {#if against === 'own'}
        <div class="row small">
          <FileButton
            label="Add files"
            multiple
            onpick={(chosen) => form.addSources(picked(chosen))}
          />
          {#each files as { name } (name)}
            <span class="file">
              <span dir="auto">{name}</span>
              <button type="button" onclick={() => form.removeSource(name)}>
                <span class="unseen">Remove {name}</span><span aria-hidden="true">×</span>
              </button>
            </span>
          {/each}
        </div>
      {:else}
        <div class="note stack collection">
          <p class="soft">
            Each claim is looked up in {library.chosen?.name ??
              'the bundled collection: The World Factbook of 2015, and a primer on anti-money-laundering rules'}.
          </p>
          <CollectionChoice label="Look in" />
        </div>
      {/if}
    </DropField>
  </div>
  {#each form.problems as problem, i (i)}<p class="small problem" role="status">{problem}</p>{/each}
  {#each against === 'own' ? files.flatMap(({ warnings }) => warnings) : [] as warning, i (i)}
    <p class="small caveat">{warning}</p>
  {/each}
  <div class="row">
    <button class="primary" disabled={loaded.busy || checking.pending}>Check</button>
    {#if form.reading}
      <button type="button" onclick={() => form.stopReading()}>Stop reading</button>
    {:else if form.isEmpty && !checking.saved}
      <button type="button" onclick={() => form.change(EXAMPLE)}>Fill in an example</button>
    {:else if !checking.pending && !job.active}
      <button type="button" class="quiet" onclick={() => checking.clear()}>Start afresh</button>
    {/if}
    <span class={['small soft', { working: form.reading }]} role="status">{form.reading}</span>
    <span class="small soft verifier">
      Verifier: {inventory.verifier.name}. <a class="action" href="#/models">Change</a>
    </span>
  </div>
</form>

<style>
  .head {
    min-height: 1.5rem;
  }
  label[for] {
    font-weight: 600;
  }
  .against {
    gap: 1rem;
  }
  textarea {
    height: 10rem;
    padding: 0.6rem 0.8rem;
    resize: vertical;
  }
  .collection {
    min-height: 10rem;
  }
  .file {
    display: inline-flex;
    align-items: center;
    max-width: 100%;
    padding-inline-start: 0.7rem;
    border-radius: 0.5rem;
    background: var(--wash);
    overflow-wrap: anywhere;
  }
  .file button {
    flex: none;
    border-color: transparent;
    background: none;
  }
  .verifier {
    margin-inline-start: auto;
  }
</style>
