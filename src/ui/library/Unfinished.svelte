<!-- What an earlier visit was still adding or importing when it ended. -->
<script lang="ts">
  import { count } from '../../core/text/units.ts';
  import { useSession } from '../session/session.ts';
  import { forget, leftUnfinished, type Unfinished } from './unfinished.ts';

  const { library } = useSession();

  const NAMED = 8;
  let notes: Unfinished[] = $state.raw([]);
  void leftUnfinished().then((found) => (notes = found));

  function listed(names: string[]): string {
    const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : '';
    return names.slice(0, NAMED).join(', ') + more;
  }

  function dismiss(note: Unfinished): void {
    forget(note);
    notes = notes.filter((other) => other !== note);
  }
</script>

{#each notes as note (note.key)}
  <div class="row small caveat" role="status">
    <div class="stack tight grow">
      {#each Object.entries(note.files) as [id, names] (id)}
        <p>
          Adding files to {library.find(id) ? `“${library.find(id)!.name}”` : 'a collection'} was cut
          short, and {count(names.length, 'file')} did not come in: {listed(names)}. Add
          {names.length > 1 ? 'them, or their whole folder,' : 'it'} again.
        </p>
      {/each}
      {#if note.backups.length > 0}
        <p>
          The import of {listed(note.backups)} was cut short, so some or all of it is missing. Importing
          it again adds only what is.
        </p>
      {/if}
    </div>
    <button class="slim" onclick={() => dismiss(note)}>Dismiss</button>
  </div>
{/each}
