<!-- Copies a text, or shows it for copying by hand where the clipboard is closed to the page. -->
<script lang="ts">
  let { text, label }: { text: string; label: string } = $props();

  let copy: 'idle' | 'done' | 'refused' = $state('idle');

  async function copyText(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      copy = 'done';
      setTimeout(() => (copy = 'idle'), 2000);
    } catch {
      copy = 'refused';
    }
  }
</script>

<span>
  <button class="quiet" onclick={copyText}>{label}</button>
  <span class="soft" aria-live="polite">{copy === 'done' ? 'Copied' : ''}</span>
</span>
{#if copy === 'refused'}
  <label class="stack">
    The browser does not let this page use the clipboard. Copy the text from here:
    <textarea readonly rows="6" value={text} {@attach (area) => area.select()}></textarea>
  </label>
{/if}

<style>
  label {
    order: 1;
    width: 100%;
  }
</style>
