<!-- The ways to take a checked report away. -->
<script lang="ts">
  import type { Report } from '../../core/report/model.ts';
  import { csvOf } from '../../core/report/write/csv.ts';
  import { htmlOf } from '../../core/report/write/html.ts';
  import { writeMarkdown } from '../../core/report/write/markdown.ts';
  import { download, safeName } from '../../platform/browser/files.ts';
  import CopyButton from '../shared/CopyButton.svelte';

  let { report }: { report: Report } = $props();

  const FILES = [
    { label: 'Save Markdown', ending: '.md', type: 'text/markdown', write: writeMarkdown },
    { label: 'Save HTML report', ending: ' check.html', type: 'text/html', write: htmlOf },
    { label: 'Save CSV', ending: ' check.csv', type: 'text/csv', write: csvOf },
  ];
</script>

<div class="row small actions">
  <CopyButton text={writeMarkdown(report)} label="Copy answer" />
  {#each FILES as { label, ending, type, write } (label)}
    <button
      class="quiet"
      onclick={() => download(safeName(report.title) + ending, type, [write(report)])}
    >
      {label}
    </button>
  {/each}
</div>
